package occm.octavia.region;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import occm.core.model.Condition;
import occm.core.rig.ApiServer;
import occm.core.rig.Cache;
import occm.core.rig.ServiceDraft;
import occm.core.runtime.SteppedScheduler;
import occm.core.safety.Mode;
import occm.core.service.ServiceController;
import occm.core.time.ManualTime;
import occm.octavia.rig.Cluster;
import occm.octavia.rig.Controller;
import occm.octavia.rig.InProcessTransport;
import occm.openstack.transport.Transport;
import occm.sim.Addressing;
import occm.sim.Server;
import occm.sim.Simulator;

/**
 * A cluster with a Node in each of two clouds, whose controller can be made to crash at a write.
 */
final class TwoRegions {
  /** An Error, so that no handler in the controller sees it. */
  private static final class Crash extends Error {}

  final ManualTime time = new ManualTime();
  final Simulator one = new Simulator(time, 0);
  final Simulator two =
      new Simulator(time, 1, new Addressing("10.2.0.0/20", "10.3.0.0/20", "198.51.100.0/24"));
  final ApiServer kube = new ApiServer(1);
  final Server nodeInOne = one.servers().add("a");
  final Server nodeInTwo = two.servers().add("b");
  String section =
      two.cloudConf()
          .replace("[Global]", "[Region \"two\"]")
          .replace("openstack.invalid", "two.invalid");

  /** Counts the moments just before and just after each write, to either cloud or to Kubernetes. */
  int moments;

  int crashAt = -1;
  private SteppedScheduler scheduler;

  TwoRegions() {
    kube.put(Cluster.nodeOf(nodeInOne));
    kube.put(Cluster.nodeOf(nodeInTwo).providerId("openstack://two/" + nodeInTwo.id()));
    for (var cloud : List.of(one, two)) {
      cloud.settings().bootTime(Duration.ofSeconds(5)).updateTime(Duration.ofSeconds(1));
      cloud.beforeWrite(_ -> moment());
      cloud.afterWrite(_ -> moment());
    }
    kube.aroundWrite =
        write -> {
          moment();
          var stored = write.get();
          moment();
          return stored;
        };
    restart();
  }

  void restart() {
    var cache = new Cache(kube);
    var meters = new SimpleMeterRegistry();
    Transport transport =
        request ->
            new InProcessTransport(request.uri().getHost().startsWith("two") ? two : one, time)
                .send(request);
    var connection =
        Controller.connect(
            one.cloudConf() + section + "[LoadBalancer]\nmanage-security-groups=true",
            time,
            meters,
            () -> {},
            transport);
    var loadBalancers =
        Controller.wire(
            "kubernetes", connection, cache, () -> Mode.REPAIR, kube, (_, _) -> {}, time);
    scheduler = new SteppedScheduler(time);
    new ServiceController(cache, kube, loadBalancers, kube, time, meters).start(scheduler, 1);
  }

  /** False if the controller crashed. Its successor has then yet to run. */
  boolean settle() {
    try {
      scheduler.runSeconds(90);
      return true;
    } catch (Crash _) {
      restart();
      return false;
    }
  }

  void edit(UnaryOperator<ServiceDraft> change) {
    kube.edit("web", change);
    settle();
  }

  String annotation(String name) {
    return kube.get("web").annotations().get(ServiceDraft.full(name));
  }

  Condition condition() {
    return kube.get("web").condition().orElseThrow();
  }

  /** The members of the cloud's load balancers, and then a word for each floating IP and group. */
  static List<String> contents(Simulator cloud) {
    var all = cloud.snapshot();
    var found = new ArrayList<String>();
    all.path("loadbalancers")
        .forEach(root -> found.add("members " + root.path("pools").findValuesAsString("address")));
    all.path("floatingips").forEach(_ -> found.add("floating IP"));
    all.path("security_groups")
        .valueStream()
        .filter(group -> !group.path("name").asString().equals("default"))
        .forEach(_ -> found.add("group"));
    return found;
  }

  void assertServedOnlyFrom(Simulator cloud) {
    boolean first = cloud.equals(one);
    assertThat(contents(cloud))
        .containsExactly(
            "members [" + (first ? nodeInOne : nodeInTwo).address() + "]", "floating IP", "group");
    assertThat(contents(first ? two : one)).isEmpty();
    assertThat(kube.get("web").ingress())
        .singleElement()
        .matches(entry -> cloud.carries(entry.ip(), 80));
  }

  private void moment() {
    if (++moments == crashAt) {
      throw new Crash();
    }
  }
}
