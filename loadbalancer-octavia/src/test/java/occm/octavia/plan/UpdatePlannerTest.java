package occm.octavia.plan;

import static occm.octavia.rig.Given.CLUSTER_TAG;
import static occm.octavia.rig.Given.WEB;
import static occm.octavia.rig.Given.WEB_TAG;
import static occm.octavia.rig.Given.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.model.observed.Lookup;
import occm.octavia.rig.Given;
import occm.openstack.quota.Quota;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class UpdatePlannerTest extends PlanTable {
  private static final String NEEDS_RECREATE = "warning LoadBalancerChangeNeedsRecreate";
  private static final String IN_ERROR = "error LoadBalancerInError";
  private static final String OWN_TAGS = WEB + ", " + CLUSTER_TAG + ", " + WEB_TAG;

  static Stream<Arguments> rows() {
    return Stream.of(
        row("a settled Service needs nothing", _ -> {}, SETTLED),
        row("nor does one inherited from upstream", Given::inherited, SETTLED),
        row(
            "a pending load balancer takes no write",
            g -> g.status("PENDING_UPDATE").annotate("connection-limit", "5"),
            "wait for lb"),
        row(
            "but loses its floating IP at once when it becomes internal",
            g -> g.status("PENDING_UPDATE").service.internal(),
            "delete floating IP 203.0.113.3",
            "wait for lb"),
        row(
            "with an invalid setting, only the members follow",
            g ->
                g.annotate("connection-limit", "5").annotate("lb-method", "typo").nodes.remove("b"),
            "set members of TCP 80: remove b",
            INVALID),
        row("one in ERROR that has served is kept", g -> g.status("ERROR"), IN_ERROR),
        row(
            "one that failed to boot is replaced",
            g -> g.status("ERROR").withoutFloatingIp().published(""),
            "delete load balancer lb",
            IN_ERROR),
        row(
            "a new subnet waits for recreate",
            g -> g.annotate("subnet-id", "storage").annotate("member-subnet-id", "private"),
            NEEDS_RECREATE,
            SETTLED),
        row("so does a new flavor", g -> g.annotate("flavor-id", "large"), NEEDS_RECREATE, SETTLED),
        row(
            "so does a new loadBalancerIP",
            g -> g.service.at("203.0.113.9"),
            NEEDS_RECREATE,
            SETTLED),
        row(
            "without room for both, recreate rebuilds it on the same addresses",
            UpdatePlannerTest::recreateWithoutRoom,
            "delete load balancer lb",
            "create load balancer " + WEB + " at 10.0.0.5",
            "create listener TCP 80",
            "create TCP pool of TCP 80",
            "set members of TCP 80: add a, b",
            "attach floating IP 203.0.113.3"),
        row(
            "but not while a setting is invalid",
            g -> g.annotate("recreate", "lb").annotate("lb-method", "typo"),
            INVALID),
        row(
            "a new cluster name renames it",
            g -> g.lb.root.set("name", "kube_service_old_default_web"),
            "update load balancer lb: name kube_service_old_default_web -> " + WEB,
            "warning LoadBalancerRename"),
        row(
            "a user's tag is added",
            g -> g.annotate("load-balancer-tags", "red"),
            "update load balancer lb: tags [%s] -> [%s, red]".formatted(OWN_TAGS, OWN_TAGS)),
        row(
            "and removed if we added it",
            g ->
                g.annotate("applied-tags", "uid-web/load-balancer:red")
                    .lb
                    .root
                    .tags(WEB, CLUSTER_TAG, WEB_TAG, "red"),
            "update load balancer lb: tags [%s, red] -> [%s]".formatted(OWN_TAGS, OWN_TAGS)),
        row("someone else's stays", g -> g.lb.root.tags(WEB, CLUSTER_TAG, WEB_TAG, "red"), SETTLED),
        row(
            "an unpublished twin is deleted",
            g -> g.addLoadBalancer("twin", "web", "10.0.0.6"),
            "delete load balancer twin"),
        row(
            "hostname is published in place of the address",
            g -> g.annotate("hostname", "web.example.com"),
            "publish web.example.com"),
        row(
            "so is a name for PROXY, if asked",
            g ->
                g.configure("enable-ingress-hostname=true")
                    .annotate("proxy-protocol", "true")
                    .port80
                    .pool
                    .set("protocol", "PROXY"),
            "publish 203.0.113.3.nip.io"));
  }

  static Stream<Arguments> annotations() {
    var address = "ADDRESS=203.0.113.3";
    return Stream.of(
        row("the ID and the address are saved", _ -> {}, "LOAD_BALANCER_ID=lb", address),
        row(
            "an inherited load balancer is bound to the Service's UID",
            Given::inherited,
            "LOAD_BALANCER_ID=lb",
            address,
            "BOUND_TO=uid-web/lb"),
        row(
            "a rebuild first saves the old VIP, and what to put back",
            UpdatePlannerTest::recreateWithoutRoom,
            "MOVING_FROM=uid-web/10.0.0.5",
            "REPLACED=uid-web/TCP-80:TCP:TCP:false:,load-balancer:amphora:private:vip-of-lb:::private"),
        row(
            "a tag is listed before it is added",
            g -> g.annotate("pool-tags", "red"),
            "APPLIED_TAGS=uid-web/pool:red"));
  }

  @ParameterizedTest
  @MethodSource
  void annotations(Given given, List<String> expected) {
    assertThat(
            given.plan().annotations().entrySet().stream()
                .filter(entry -> !entry.getValue().isEmpty())
                .map(Object::toString))
        .isEqualTo(expected);
  }

  private static void recreateWithoutRoom(Given given) {
    given
        .annotate("recreate", "lb")
        .answer(
            new Lookup.OctaviaQuotas(true),
            List.of(new Quota(Quota.Resource.LOAD_BALANCERS, 1, 1)));
  }
}
