package occm.e2e.commands;

import static occm.e2e.NewService.aService;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import occm.e2e.Folder;
import occm.e2e.Inventory;
import occm.e2e.OperatorCommand;
import occm.e2e.Repository;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CommandsTest {
  private static final String[] SETTINGS = {"[LoadBalancer]", "manage-security-groups=true"};

  @RegisterExtension final Testbed bed = new Testbed();

  private String run(int status, Path kubeconfig, String... words) {
    return runWith(String.join("\n", SETTINGS), status, kubeconfig, words);
  }

  private String runWith(String settings, int status, Path kubeconfig, String... words) {
    var cloudConf = bed.cloud().cloudConf() + "\n" + settings;
    var program = bed.keep(OperatorCommand.start(kubeconfig, cloudConf, List.of(words)));
    assertThat(program.awaitExit()).as(program.report()).isEqualTo(status);
    return program.log();
  }

  private JsonNode json(int status, Path kubeconfig, String... words) {
    var all = Stream.concat(Stream.of(words), Stream.of("-o", "json")).toArray(String[]::new);
    return JsonMapper.shared().readTree(run(status, kubeconfig, all));
  }

  @ParameterizedTest
  @ValueSource(strings = {"nova.iso", "nova.vfat"})
  void checkReadsAConfigDrive(String name) throws IOException {
    var drive = Folder.create("drive").resolve(name);
    var packed = Repository.file("metadata/src/test/resources/drives/" + name + ".gz");
    try (var image = new GZIPInputStream(Files.newInputStream(packed))) {
      Files.copy(image, drive);
    }
    bed.node("worker-0");
    var settings = "[Metadata]\nsearch-order=configDrive\nconfig-drive-path=" + drive;

    assertThat(runWith(settings, 0, bed.cluster().kubeconfig(Rights.OURS), "check", "--metadata"))
        .contains("this is server 83679162-1378-4288-a2d4-70e13ec132aa");
  }

  @Test
  void anOperatorFollowsAServiceFromItsPlanToItsLeak() {
    var account = bed.cluster().kubeconfig(Rights.UPSTREAM);
    bed.node("worker-0");
    var controller = bed.controller().configured(SETTINGS).start();
    bed.awaitInitialised("worker-0");
    aService("web").createIn(bed.kube());
    aService("leak").createIn(bed.kube());
    bed.cluster()
        .run(
            "kubectl",
            "wait",
            "--for=condition=loadbalancer.openstack.org/Ready",
            "--timeout=60s",
            "service/web",
            "service/leak")
        .output();
    controller.process().terminate();
    assertThat(controller.process().log())
        .containsPattern("accepted POST \\S+/loadbalancers .*key=\"default/web\" requestID=\"req-");

    assertThat(run(0, account, "explain", "default/web"))
        .contains("floating IP " + bed.awaitAddress("web"), "member worker-0", "No problem found.");

    assertThat(json(0, account, "explain", "default/web").path("settings")).isNotEmpty();
    assertThat(json(0, account, "check", "--rollback").path("checks")).isNotEmpty();
    assertThat(json(0, account, "adopt").path("adoptions").isArray()).isTrue();
    var manifest =
        """
        {apiVersion: v1, kind: Service, metadata: {name: new}, spec: {type: LoadBalancer, ports: [{port: 80}]}}
        """;
    var file = Folder.create("manifest").write("new.yaml", manifest).toString();
    assertThat(json(0, account, "plan", "-f", file).at("/objects/0/steps")).isNotEmpty();

    var leak = bed.kube().services().withName("leak");
    leak.patch(PatchContext.of(PatchType.JSON_MERGE), "{\"metadata\": {\"finalizers\": null}}");
    leak.delete();
    assertThat(json(2, account, "orphans").path("orphans")).hasSize(3);
    assertThat(run(0, account, "orphans", "--delete", "--yes")).contains("3 deleted.");
    assertThat(Inventory.of(bed.cloud()).loadBalancers()).hasSize(1);
    assertThat(run(0, account, "plan")).isEqualTo("No changes.\n");
  }

  @Test
  void checkNamesAMissingRight() {
    bed.node("worker-0");

    assertThat(run(0, bed.cluster().kubeconfig(Rights.OURS), "check"))
        .contains("occm_cluster_", "All checks passed.");
    assertThat(run(2, bed.cluster().adminKubeconfig(), "check", "--service-account=default/nobody"))
        .contains("may not list nodes", "patch services/status");
  }
}
