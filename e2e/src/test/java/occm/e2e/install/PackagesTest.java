package occm.e2e.install;

import static occm.e2e.NewService.aService;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import occm.e2e.Controller;
import occm.e2e.Folder;
import occm.e2e.Launch;
import occm.e2e.Loopback;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tools.jackson.databind.json.JsonMapper;

/** The tarball and the image do the main job on their own Java runtime. */
@Execution(ExecutionMode.SAME_THREAD) // The tests share the unpacked image.
class PackagesTest {
  private static final String BINARY = "/bin/openstack-cloud-controller-manager";

  /** Turns a start-up cache that no longer fits from a warning into a failure. */
  private static final String REQUIRE_CACHE = "-XX:AOTMode=on";

  private static Image image;

  @RegisterExtension final Testbed bed = new Testbed();

  @BeforeAll
  static void unpackTheImage() throws Exception {
    image = Image.unpack();
  }

  @Test
  void theTarballNeedsNoJavaAndOnlyUpstreamsRights() throws IOException {
    Path launcher;
    try (var files = Files.walk(Artifact.TARBALL.unpack().path(), 3)) {
      launcher = files.filter(file -> file.toString().endsWith(BINARY)).findFirst().orElseThrow();
    }
    var controller =
        bed.controller()
            .binary(launcher)
            .rights(Rights.UPSTREAM)
            .env("PATH", "/nowhere")
            .env("JAVA_HOME", "")
            .env("OCCM_JAVA_OPTS", REQUIRE_CACHE)
            .start();

    doesTheMainJob(controller);
    assertThat(controller.process().terminate()).isZero();
  }

  @Test
  void theImageRunsAsTheDaemonSetsPod() throws IOException {
    var secret = Folder.create("secret");
    var cloudConf =
        secret.write("cloud.conf", bed.cloud().cloudConf().replace(Loopback.HOST, "keystone.test"));
    var account = Folder.create("account");
    account.write("token", bed.cluster().token("kube-system", Rights.OURS.account()));
    account.write("ca.crt", bed.cluster().authority().certificatePem());
    account.write("namespace", "kube-system");
    image.root().write("etc/hosts", Loopback.HOST + " localhost keystone.test\n");
    int port = Loopback.freePort();
    var args = new ArrayList<>(List.of(BINARY));
    args.addAll(Launch.daemonSetArguments(Path.of("/etc/config/cloud.conf")));
    args.add("--secure-port=" + port);

    var pod =
        image.run(
            image.config().path("User").asInt(),
            Map.of("/etc/config", secret, "/var/run/secrets/kubernetes.io/serviceaccount", account),
            Map.of(
                "KUBERNETES_SERVICE_HOST",
                Loopback.HOST,
                "KUBERNETES_SERVICE_PORT",
                "" + bed.cluster().port(),
                "OCCM_METADATA_URL",
                "http://" + Loopback.HOST + ":" + Loopback.freePort(),
                "OCCM_JAVA_OPTS",
                REQUIRE_CACHE),
            image.commandLine(List.of(), args));
    var controller = new Controller(bed.keep(pod), cloudConf, port);

    doesTheMainJob(controller);
    assertThat(image.config().path("User").asInt()).isEqualTo(1001);
    assertThat(controller.get("/metrics", bed.cluster().adminToken()).body())
        .contains("openstack_api_requests_total");
  }

  @Test
  void theBinaryAlsoWorksAsTheCommandOfAnyUser() throws IOException {
    var container =
        image.run(
            2000, Map.of(), Map.of(), image.commandLine(List.of(BINARY), List.of("--version")));

    assertThat(container.output().lines())
        .singleElement()
        .asString()
        .contains(image.config().at("/Labels/org.opencontainers.image.version").asString());
    // In a user namespace the files are the user's own, so the run shows nothing about their modes.
    try (var files = Files.walk(image.root().path())) {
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
    assertThat(sbom.findValuesAsString("name")).contains("openjdk");
  }

  private void doesTheMainJob(Controller controller) {
    controller.awaitReady();
    var server = bed.node("worker-0");
    assertThat(bed.awaitInitialised("worker-0").getSpec().getProviderID())
        .isEqualTo(server.providerId());

    aService("web").createIn(bed.kube());
    var address = bed.awaitAddress("web");
    assertThat(bed.cloud().tenant().list(NETWORK, "floatingips"))
        .extracting(floating -> floating.path("floating_ip_address").asString())
        .containsExactly(address);

    bed.deleteService("web");
    assertThat(bed.cloud().tenant().list(LOAD_BALANCER, "lbaas/loadbalancers")).isEmpty();
    assertThat(bed.cloud().tenant().list(NETWORK, "floatingips")).isEmpty();
  }
}
