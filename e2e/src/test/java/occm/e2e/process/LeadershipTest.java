package occm.e2e.process;

import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseSpec;
import java.io.IOException;
import occm.e2e.Launch;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LeadershipTest {
  private static final String LEADS = "became leader";
  private static final String WAITS = "is held by";

  @RegisterExtension final Testbed bed = new Testbed();

  private Launch copy(int leaseSeconds) {
    return bed.controller()
        .rights(Rights.UPSTREAM)
        .flags(
            "--leader-elect-lease-duration=" + leaseSeconds + "s",
            "--leader-elect-renew-deadline=" + (leaseSeconds - 1) + "s",
            "--leader-elect-retry-period=500ms");
  }

  private LeaseSpec lease() {
    return bed.kube()
        .leases()
        .inNamespace("kube-system")
        .withName("cloud-controller-manager")
        .get()
        .getSpec();
  }

  @Test
  void onlyTheLeaderActsAndOnSigtermItHandsOver() {
    // The Lease lasts longer than the test waits, so the standby leads only if it is released.
    var first = copy(600).start();
    first.process().awaitLog(LEADS);
    var second = copy(600).start().awaitReady();
    second.process().awaitLog(WAITS);
    bed.node("early");
    bed.awaitInitialised("early");
    assertThat(second.process().log()).doesNotContain(LEADS, "early");

    assertThat(first.process().terminate()).isZero();
    bed.node("late");
    bed.awaitInitialised("late");

    assertThat(second.process().log()).contains(lease().getHolderIdentity() + " " + LEADS);
    assertThat(lease().getLeaseTransitions()).isEqualTo(1);
    assertThat(bed.kube().v1().events().inNamespace("kube-system").list().getItems())
        .anyMatch(
            event ->
                event.getReason().equals("LeaderElection") && event.getMessage().endsWith(LEADS));
  }

  @Test
  void aLeaderWhoseRenewalHangsExitsAndTheStandbyTakesOver() throws IOException {
    try (var relay = new Relay(bed.cluster().port(), Relay.State.OPEN)) {
      var first = copy(8).flags(relay.masterFlag()).start().process();
      first.awaitLog(LEADS);
      var second = copy(600).start().process();
      second.awaitLog(WAITS);

      relay.set(Relay.State.SILENT);

      assertThat(first.awaitExit()).isEqualTo(1);
      assertThat(first.log()).contains("leaderelection lost").doesNotContain("at occm.");
      second.awaitLog(LEADS);
      assertThat(lease().getLeaseTransitions()).isEqualTo(1);
    }
  }

  @Test
  void migratedControllersWaitForTheSecondLease() {
    var held =
        new LeaseBuilder()
            .withNewMetadata()
            .withNamespace("kube-system")
            .withName("cloud-provider-extraction-migration")
            .endMetadata()
            .withNewSpec()
            .withHolderIdentity("kube-controller-manager")
            .withLeaseDurationSeconds(600)
            .endSpec()
            .build();
    bed.kube().resource(held).create();
    var controller = copy(600).flags("--enable-leader-migration").start();

    controller.process().awaitLog(WAITS + " kube-controller-manager");
    assertThat(controller.get("/healthz?verbose").body())
        .contains("cloud-node-controller")
        .doesNotContain("lifecycle", "service");
    bed.kube()
        .resource(held)
        .edit(lease -> lease.edit().editSpec().withHolderIdentity("").endSpec().build());

    await("the migrated controllers run")
        .untilAsserted(
            () ->
                assertThat(controller.get("/healthz?verbose").body())
                    .contains("[+]cloud-node-lifecycle-controller ok"));
  }
}
