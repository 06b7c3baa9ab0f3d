package occm.octavia.plan;

import static occm.octavia.rig.Given.API;
import static occm.octavia.rig.Given.WEB;
import static occm.octavia.rig.Given.row;

import java.util.stream.Stream;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.provider.Arguments;

class ValidatorsTest extends PlanTable {
  private static final String NOT_SHAREABLE = "error LoadBalancerNotShareable";

  /** A guest that has no listener and no tag there yet. */
  private static Given joining(Given g) {
    g.asGuest().published("").lb.ports.remove(g.port80);
    g.lb.root.tags(API);
    return g;
  }

  static Stream<Arguments> rows() {
    return Stream.of(
        row("ranges of the wrong family are refused", g -> g.service.from("fd00::/8"), INVALID),
        row(
            "ovn ignores a flavor",
            g -> g.ovn().annotate("flavor-id", "large"),
            "warning LoadBalancerFlavorIgnored",
            SETTLED),
        row(
            "and a zone",
            g -> g.ovn().annotate("availability-zone", "z"),
            "warning LoadBalancerAvailabilityZonesIgnored",
            SETTLED),
        row(
            "and timeouts",
            g -> g.ovn().annotate("timeout-client-data", "1"),
            "warning LoadBalancerTimeoutsIgnored",
            SETTLED),
        row(
            "Octavia 2.4 ignores tags",
            g -> g.octavia(4).annotate("pool-tags", "red"),
            "warning LoadBalancerTagsIgnored",
            SETTLED),
        row(
            "the existing load balancer's provider decides",
            g -> g.configure("lb-provider=ovn").annotate("timeout-client-data", "1"),
            "update listener TCP 80: timeout_client_data 50000 -> 1"),
        row(
            "ranges that nothing enforces are reported on a serving port",
            g -> g.ovn().service.from("192.0.2.0/24"),
            "warning LoadBalancerSourceRangesIgnored",
            SETTLED),
        row(
            "Local without a monitor is reported",
            g -> g.configure("create-monitor-for-local=false").service.local(true),
            "warning LoadBalancerLocalWithoutMonitor",
            SETTLED),
        row(
            "a guest adds its tag before its listener",
            ValidatorsTest::joining,
            "update load balancer lb: tags [%s] -> [%s, %s]".formatted(API, API, WEB),
            "create listener TCP 80",
            "create TCP pool of TCP 80",
            "set members of TCP 80: add a, b"),
        row(
            "a guest cannot have a taken port",
            g -> joining(g).service.tcp(443),
            "error LoadBalancerPortInUse"),
        row(
            "nor join a full load balancer",
            g -> joining(g).configure("max-shared-lb=1"),
            NOT_SHAREABLE),
        row(
            "though one that has joined stays",
            g -> g.asGuest().configure("max-shared-lb=1"),
            SETTLED),
        row("an internal Service cannot join", g -> joining(g).service.internal(), NOT_SHAREABLE),
        row(
            "nobody can join an internal load balancer",
            g -> joining(g).withoutFloatingIp(),
            NOT_SHAREABLE),
        row("or before Octavia 2.5", g -> joining(g).octavia(4), NOT_SHAREABLE),
        row(
            "a guest leaves its namesake's listener alone",
            g -> g.asGuest().port80.listener.tags(WEB, "occm_cluster_other"),
            "error LoadBalancerNotOurs"),
        row(
            "a shared load balancer is not recreated",
            g -> g.withGuest().annotate("recreate", "lb"),
            "error LoadBalancerShared"),
        row(
            "a guest cannot tag it",
            g -> g.asGuest().annotate("load-balancer-tags", "red"),
            "warning LoadBalancerTagsIgnored",
            SETTLED));
  }
}
