package occm.octavia.region;

import static occm.core.rig.ServiceDraft.aService;
import static occm.octavia.region.TwoRegions.contents;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.stream.IntStream;
import occm.core.node.NodePlanner;
import occm.sim.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegionalServicesTest {
  private final TwoRegions rig = new TwoRegions();

  private static TwoRegions servedInTwo(TwoRegions rig) {
    rig.kube.create(aService("web").with("region", "two"));
    rig.settle();
    return rig;
  }

  private static void askToMove(TwoRegions rig) {
    var id = rig.annotation("load-balancer-id");
    rig.kube.edit("web", service -> service.without("region").with("recreate", id));
  }

  private void assertDeletionLeavesNothing(TwoRegions rig) {
    rig.kube.delete("web");
    rig.settle();
    assertThat(rig.kube.find("web")).isEmpty();
    assertThat(contents(rig.one)).isEmpty();
    assertThat(contents(rig.two)).isEmpty();
  }

  @Test
  void theRegionIsSavedBeforeTheFirstWriteAndAMoveWaitsForRecreate() {
    var savedAtWrites = new HashSet<String>();
    rig.two.beforeWrite(_ -> savedAtWrites.add(rig.annotation("bound-region")));
    servedInTwo(rig).assertServedOnlyFrom(rig.two);
    assertThat(savedAtWrites).containsExactly(rig.kube.get("web").uid() + "/two");

    rig.edit(service -> service.without("region"));
    rig.assertServedOnlyFrom(rig.two);
    assertThat(rig.condition().reason()).isEqualTo("LoadBalancerChangeNeedsRecreate");
    assertThat(rig.condition().message())
        .contains("recreate: " + rig.annotation("load-balancer-id"));

    askToMove(rig);
    rig.settle();
    rig.assertServedOnlyFrom(rig.one);
    assertThat(rig.condition().reason()).isEqualTo("Ready");

    int before = rig.moments;
    rig.restart();
    rig.settle();
    assertThat(rig.moments).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"goes on", "is deleted", "is taken back"})
  void aCrashAtEachWriteOfAMoveLeavesOneLoadBalancerOrNone(String then) {
    int crashes = 0;
    while (true) {
      var run = servedInTwo(new TwoRegions());
      askToMove(run);
      run.crashAt = run.moments + crashes + 1;
      if (run.settle()) {
        break;
      }
      crashes++;
      switch (then) {
        case "is deleted" -> assertDeletionLeavesNothing(run);
        case "is taken back" -> {
          run.edit(service -> service.with("region", "two"));
          // Once the new load balancer exists, going back is a move of its own.
          boolean waits = run.condition().reason().equals("LoadBalancerChangeNeedsRecreate");
          run.assertServedOnlyFrom(waits ? run.one : run.two);
        }
        default -> {
          run.settle();
          run.assertServedOnlyFrom(run.one);
        }
      }
    }
    assertThat(crashes).isGreaterThan(20);
  }

  @Test
  void nothingIsDeletedWhileTheNewRegionCouldNotServe() {
    servedInTwo(rig);
    var id = rig.annotation("load-balancer-id");
    rig.kube.editNode("a", node -> node.excluded(true));
    askToMove(rig);
    rig.settle();
    assertThat(rig.condition().message()).contains("stays in region two", "No Node is eligible");

    rig.kube.editNode("a", node -> node.excluded(false));
    try (var _ = rig.one.faults().always(_ -> true, new Fault.Outage())) {
      rig.settle();
      assertThat(rig.annotation("load-balancer-id")).isEqualTo(id);
      rig.assertServedOnlyFrom(rig.two);
    }
    IntStream.range(0, 4).forEach(_ -> rig.settle());
    rig.assertServedOnlyFrom(rig.one);
  }

  @Test
  void anUnknownRegionFailsTheServiceAndItsMembersStillFollowTheNodes() {
    rig.kube.create(aService("web").with("region", "tow"));
    rig.settle();
    assertThat(rig.condition().message()).contains("\"tow\"", "RegionOne, two");
    assertThat(rig.one.calls().count() + rig.two.calls().count()).isZero();

    rig.edit(service -> service.with("region", "two"));
    rig.edit(service -> service.with("region", "tow"));
    var added = rig.two.servers().add("c");
    rig.kube.put(occm.octavia.rig.Cluster.nodeOf(added).label(NodePlanner.REGION_LABEL, "two"));
    rig.settle();
    assertThat(rig.condition().reason()).isEqualTo("UnknownRegion");
    assertThat(contents(rig.two).getFirst()).contains(added.address());
    assertDeletionLeavesNothing(rig);
  }

  @Test
  void aServiceThatGotNothingInItsFirstRegionMovesUnasked() {
    rig.kube.editNode("b", node -> node.excluded(true));
    servedInTwo(rig).edit(service -> service.without("region"));

    rig.assertServedOnlyFrom(rig.one);
  }

  @Test
  void aLoadBalancerIsFoundThoughAllAnnotationsWereStripped() {
    servedInTwo(rig);
    for (var name : rig.kube.get("web").annotations().keySet()) {
      rig.kube.edit("web", service -> service.without(name));
    }
    rig.restart();

    assertDeletionLeavesNothing(rig);
  }

  @Test
  void addingARegionWritesNothingToTheFirstEvenWhileTheNewOneIsDown() {
    var section = rig.section;
    rig.section = "";
    rig.kube.deleteNode("b");
    rig.restart();
    rig.kube.create(aService("web"));
    rig.settle();
    assertThat(rig.annotation("bound-region")).isNull();

    rig.section = section;
    rig.one.calls().clear();
    rig.two.faults().always(_ -> true, new Fault.Outage());
    rig.restart();
    rig.settle();
    assertThat(rig.one.calls().writes()).isEmpty();
    assertThat(rig.annotation("bound-region")).endsWith("/RegionOne");
    assertThat(rig.condition().reason()).isEqualTo("Ready");
  }

  @Test
  void theFinalizerStaysWhileTheRegionIsNotConfigured() {
    servedInTwo(rig).section = "";
    rig.restart();
    rig.kube.delete("web");
    rig.settle();

    rig.assertServedOnlyFrom(rig.two);
    assertThat(rig.condition().message()).contains("Put the region back");
  }

  @Test
  void aServiceOfAnotherTypeKeepsNoSavedRegion() {
    servedInTwo(rig).edit(service -> service.type("NodePort"));

    assertThat(contents(rig.two)).isEmpty();
    assertThat(rig.kube.get("web").annotations()).containsOnlyKeys(RegionFields.REGION);
  }
}
