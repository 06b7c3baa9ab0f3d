package occm.e2e.services;

import static occm.e2e.NewService.aService;
import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.Set;
import java.util.stream.IntStream;
import occm.e2e.Inventory;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Real threads share the cache of reads, the queues of the groups and the Nodes' ports. */
class ManyWorkersTest {
  private static final int WORKERS = 64;
  private static final int GROUPS = 8;

  @RegisterExtension final Testbed bed = new Testbed();

  @Test
  void sixtyFourServicesInEightGroupsAreCreatedFollowANodeAndLeaveNothing() {
    var first = bed.node("worker-0").address();
    bed.controller()
        .flags(
            "--concurrent-service-syncs=" + WORKERS, "--kube-api-qps=500", "--kube-api-burst=500")
        .configured("[LoadBalancer]", "manage-security-groups=true")
        .start();
    bed.awaitInitialised("worker-0");
    var names = IntStream.range(0, WORKERS).mapToObj(index -> "web-" + index).toList();

    for (int index = 0; index < WORKERS; index++) {
      aService(names.get(index))
          .port(100 + index)
          .annotated("loadbalancer.openstack.org/group", "edge-" + index % GROUPS)
          .createIn(bed.kube());
    }

    assertThat(names.stream().map(bed::awaitAddress).distinct()).hasSize(GROUPS);
    assertThat(Inventory.of(bed.cloud()).loadBalancers()).hasSize(GROUPS);
    var both = Set.of(first, bed.node("worker-1").address());
    await("the new member")
        .until(() -> Inventory.of(bed.cloud()).pools().equals(Collections.nCopies(WORKERS, both)));
    assertThat(bed.cloud().calls().writes())
        .as("writes that Octavia refused")
        .noneMatch(call -> call.path().startsWith("lbaas/") && call.status() >= 400);

    names.forEach(name -> bed.kube().services().withName(name).delete());
    names.forEach(bed::deleteService);
    assertThat(Inventory.of(bed.cloud()).leftovers()).isEmpty();
  }
}
