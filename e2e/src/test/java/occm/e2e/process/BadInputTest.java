package occm.e2e.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Stream;
import occm.e2e.Controller;
import occm.e2e.Launch;
import occm.e2e.Testbed;
import occm.sim.Fault;
import occm.sim.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BadInputTest {
  @RegisterExtension final Testbed bed = new Testbed();

  private static void assertRefused(Launch launch, String... words) {
    var process = launch.start().process();

    assertThat(process.awaitExit()).isEqualTo(1);
    assertThat(process.log().lines().filter(line -> line.startsWith("E")))
        .singleElement()
        .asString()
        .contains(words);
    assertThat(process.log()).doesNotContain("hunter2", "Exception", "at occm.");
  }

  @Test
  void anUnknownFlag() {
    assertRefused(
        bed.controller().flags("--cluster-nam=x"),
        "--cluster-nam.",
        "Did you mean --cluster-name?");
  }

  @Test
  void aMissingCloudConf() {
    assertRefused(
        bed.controller().flags("--cloud-config=absent.conf"), "absent.conf", "--cloud-config");
  }

  @Test
  void aMalformedCloudConf() {
    assertRefused(bed.controller().cloudConf("[Global]\npassword=\"hunter2\n"), "cloud.conf:2");
  }

  @Test
  void aWrongPassword() {
    assertRefused(
        bed.controller().configured("[Global]", "password=hunter2").flags("--v=6"),
        "login was rejected",
        "password");
  }

  @Test
  void aRegionWithNoEndpoint() {
    assertRefused(
        bed.controller().configured("[Global]", "region=Atlantis"), "Atlantis", Topology.REGION);
  }

  @Test
  void outagesOfKeystoneNovaAndTheApiServerAreWaitedOut() throws IOException {
    try (var relay = new Relay(bed.cluster().port(), Relay.State.CLOSED)) {
      var keystoneDown = bed.cloud().faults().always(call -> call.isLogin(), new Fault.Outage());
      var novaDown =
          bed.cloud()
              .faults()
              .always(call -> call.path().startsWith("servers"), new Fault.Status(403));
      var controller = bed.controller().flags(relay.masterFlag()).start();
      var process = controller.process();

      process.awaitLog("Will keep trying");
      assertThat(process.log()).contains("Keystone");
      assertLiveButNotReady(controller);
      keystoneDown.close();
      process.awaitLog("the API server cannot be reached");
      assertLiveButNotReady(controller);
      novaDown.close();
      controller.awaitReady();
      relay.set(Relay.State.OPEN);
      bed.node("first");
      bed.awaitInitialised("first");

      // What happens while the watch is broken is not missed.
      relay.set(Relay.State.CLOSED);
      bed.node("second");
      relay.set(Relay.State.OPEN);
      bed.awaitInitialised("second");
      assertThat(process.log()).doesNotContain("at occm.");
    }
  }

  private static void assertLiveButNotReady(Controller controller) {
    assertThat(
            Stream.of("/healthz", "/livez", "/readyz", "/healthz?ready")
                .map(path -> controller.get(path).status()))
        .containsExactly(200, 200, 500, 500);
  }

  @Test
  void aMissingRightIsNamedAndGrantingItIsEnough() {
    var admin = bed.cluster();
    admin.run("kubectl", "create", "serviceaccount", "rightless").output();
    var process =
        bed.controller().kubeconfig(admin.kubeconfig("default", "rightless")).start().process();

    process.awaitLog(
        "rightless lacks the right to get leases of API group coordination.k8s.io in namespace kube-system");
    admin
        .run(
            "kubectl",
            "create",
            "clusterrolebinding",
            "rightless",
            "--clusterrole=cluster-admin",
            "--serviceaccount=default:rightless")
        .output();

    process.awaitLog("became leader");
    assertThat(process.log()).doesNotContain("at occm.");
  }
}
