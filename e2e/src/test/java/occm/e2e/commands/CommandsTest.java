package occm.e2e.commands;

import static occm.e2e.NewService.aService;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.nio.file.Path;
import java.util.List;
import occm.e2e.Inventory;
import occm.e2e.OperatorCommand;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CommandsTest {
  private static final String[] SETTINGS = {"[LoadBalancer]", "manage-security-groups=true"};

  @RegisterExtension final Testbed bed = new Testbed();

  private String run(int status, Path kubeconfig, String... words) {
    var cloudConf = bed.cloud().cloudConf() + "\n" + String.join("\n", SETTINGS);
    var program = bed.keep(OperatorCommand.start(kubeconfig, cloudConf, List.of(words)));
    assertThat(program.awaitExit()).as(program.report()).isEqualTo(status);
    return program.log();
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

    var leak = bed.kube().services().withName("leak");
    leak.patch(PatchContext.of(PatchType.JSON_MERGE), "{\"metadata\": {\"finalizers\": null}}");
    leak.delete();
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
