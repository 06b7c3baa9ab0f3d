package occm.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The tarball and the image do the main job on their own Java runtime. */
@Execution(ExecutionMode.SAME_THREAD) // The tests share the unpacked image.
class PackagesTest {

  /** Turns a start-up cache that no longer fits from a warning into a failure. */
  static final String REQUIRE_CACHE = "-XX:AOTMode=on";

  private static Image image;

  @RegisterExtension final Testbed bed = new Testbed();

  @BeforeAll
  static void unpackTheImage() throws Exception {
    image = Image.unpack(Artifact.IMAGE);
  }

  @Test
  void theTarballNeedsNoJavaAndOnlyUpstreamsRights() throws IOException {
    Path launcher;
    try (var files = Files.walk(Artifact.TARBALL.unpack().path(), 3)) {
      launcher =
          files.filter(file -> file.toString().endsWith(Image.BINARY)).findFirst().orElseThrow();
    }
    var controller =
        bed.controller()
            .binary(launcher)
            .rights(Rights.UPSTREAM)
            .env("PATH", "/nowhere")
            .env("JAVA_HOME", "")
            .env("OCCM_JAVA_OPTS", REQUIRE_CACHE)
            .start();

    controller.awaitReady();
    MainJob.isDone(bed);
    assertThat(controller.process().terminate()).isZero();
  }

  @Test
  void theImageRunsAsTheDaemonSetsPod() throws IOException {
    MainJob.isDoneAsTheDaemonSetsPod(image, bed);
  }

  @Test
  void theBinaryAlsoWorksAsTheCommandOfAnyUser() throws IOException {
    var container =
        image.run(
            2000,
            Map.of(),
            Map.of(),
            image.commandLine(List.of(Image.BINARY), List.of("--version")));

    assertThat(container.output().lines())
        .singleElement()
        .asString()
        .contains(image.config().at("/Labels/org.opencontainers.image.version").asString());
    // In a user namespace the files are the user's own, so the run shows nothing about their modes.
    try (var files = Files.walk(image.root().resolve("opt"))) {
      for (var file : files.toList()) {
        var mode = Files.getPosixFilePermissions(file);
        assertThat(mode).as("%s", file).contains(PosixFilePermission.OTHERS_READ);
        assertThat(mode.contains(PosixFilePermission.OTHERS_EXECUTE))
            .as("%s", file)
            .isEqualTo(mode.contains(PosixFilePermission.OWNER_EXECUTE));
      }
    }
  }

  @Test
  void theImageHoldsPublicRootsAndListsExactlyTheJarsItShips() throws Exception {
    var sbom = new JsonMapper().readTree(image.root().resolve("opt/occm/sbom.cdx.json"));
    var listed =
        sbom.path("components")
            .valueStream()
            .filter(component -> !component.path("name").asString().equals("openjdk"))
            .map(
                component ->
                    component.path("name").asString()
                        + "-"
                        + component.path("version").asString()
                        + ".jar");

    try (var roots =
            Files.newInputStream(image.root().resolve("etc/ssl/certs/ca-certificates.crt"));
        var lib = Files.list(image.root().resolve("opt/occm/lib"))) {
      assertThat(CertificateFactory.getInstance("X.509").generateCertificates(roots))
          .hasSizeGreaterThan(50);
      assertThat(
              lib.map(file -> file.getFileName().toString())
                  .filter(name -> !name.startsWith("ccm-app.")))
          .containsExactlyInAnyOrderElementsOf(listed.toList());
    }
    assertThat(sbom.findValuesAsString("name")).contains("openjdk").doesNotContain("nativeimage");
    assertThat(image.root().resolve("app")).as("Jib's second copy of the jars").doesNotExist();
  }

  @Test
  void scannersFindTheBasesPackages() throws IOException {
    assertThat(Files.readAllLines(image.root().resolve("var/lib/dpkg/status")))
        .contains("Package: libc6", "Status: install ok installed");
    assertThat(image.root().resolve("etc/os-release")).content().contains("VERSION_ID=");
  }

  @Test
  void dockersIndexNamesTheManifestsImageAndTheSameBlobsAsTheOciOne() throws IOException {
    var layout = Artifact.IMAGE.unpack();
    var docker = new JsonMapper().readTree(layout.resolve("manifest.json")).get(0);
    var index = new JsonMapper().readTree(layout.resolve("index.json")).at("/manifests/0");
    var oci = new JsonMapper().readTree(layout.resolve(blob(index)));

    assertThat(docker.path("Config").asString()).isEqualTo(blob(oci.path("config")));
    assertThat(docker.path("Layers").valueStream().map(JsonNode::asString))
        .containsExactlyElementsOf(
            oci.path("layers").valueStream().map(PackagesTest::blob).toList());
    assertThat(Chart.render("").container().getImage())
        .isEqualTo(docker.at("/RepoTags/0").asString())
        .isEqualTo(index.at("/annotations/org.opencontainers.image.ref.name").asString());
  }

  private static String blob(JsonNode descriptor) {
    return "blobs/" + descriptor.path("digest").asString().replace(':', '/');
  }
}
