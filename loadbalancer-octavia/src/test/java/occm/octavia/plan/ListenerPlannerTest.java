package occm.octavia.plan;

import static occm.octavia.rig.Given.WEB;
import static occm.octavia.rig.Given.row;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.octavia.plan.draft.History;
import occm.octavia.rig.Given;
import occm.openstack.octavia.Pool;
import occm.openstack.octavia.Reference;
import org.junit.jupiter.params.provider.Arguments;

class ListenerPlannerTest extends PlanTable {
  private static final String LISTENER = "update listener TCP 80: ";
  private static final String POOL = "update pool of TCP 80: ";
  private static final String MONITOR = "enable-health-monitor";

  static Stream<Arguments> rows() {
    return Stream.of(
        row(
            "ranges are narrowed before the members change",
            g -> g.addNode("c", "10.0.0.13").service.from("192.0.2.0/24"),
            LISTENER + "allowed_cidrs [] -> [192.0.2.0/24]",
            "set members of TCP 80: add c"),
        row(
            "ranges in another order are the same",
            g -> {
              g.service.from("192.0.2.0/24", "10.0.0.0/8");
              g.port80.listener.set("allowedCidrs", List.of("10.0.0.0/8", "192.0.2.0/24"));
            },
            SETTLED),
        row(
            "removing the ranges opens the listener",
            g -> g.port80.listener.set("allowedCidrs", List.of("10.0.0.0/8")),
            LISTENER + "allowed_cidrs [10.0.0.0/8] -> [0.0.0.0/0]"),
        row(
            "a limit changes in place",
            g -> g.annotate("connection-limit", "5"),
            LISTENER + "connection_limit -1 -> 5"),
        row(
            "an operator's header stays",
            g -> g.port80.listener.set("insertHeaders", Map.of("X-Forwarded-Port", "true")),
            SETTLED),
        row(
            "an old port is freed before a new one is made",
            g -> g.service.tcp(81),
            "delete pool of TCP 80",
            "delete listener TCP 80",
            "create listener TCP 81",
            "create TCP pool of TCP 81",
            "set members of TCP 81: add a, b"),
        row(
            "a listener stays if its successor could not be restricted",
            g -> g.octavia(11).annotate("x-forwarded-for", "true").service.from("192.0.2.0/24"),
            "error LoadBalancerSourceRangesIgnored",
            "warning LoadBalancerSourceRangesIgnored"),
        row(
            "a listener stays while its successor's pool has a member in ERROR",
            g -> {
              var successor = g.annotate("x-forwarded-for", "true").lb.addPort(80, "web");
              successor.listens = false;
              successor.pool.set("id", "successor").set("protocol", "HTTP");
              successor.members.getFirst().set("provisioningStatus", "ERROR");
              var repairs = Map.of("members of TCP 80", new History.Repair(1, false));
              g.history(Given.history(false, true, false, repairs));
            },
            "error LoadBalancerChildInError"),
        row(
            "a listener made by hand stays",
            g -> g.lb.addPort(22, "nobody").listener.tags(),
            SETTLED),
        row(
            "a listener that was deleted gets its old pool back",
            g -> g.port80.listens = false,
            "create listener TCP 80"),
        row(
            "a pool of ours that no listener needs is deleted",
            g -> g.lb.addPort(81, "web").listens = false,
            "delete pool pool_0_" + WEB),
        row(
            "a pool that listeners share is left alone",
            g ->
                g.port80.pool.set("listeners", List.of(new Reference("one"), new Reference("two"))),
            "error LoadBalancerPoolShared"),
        row(
            "a port as upstream misread it is left, and reported",
            g -> g.inherited().annotate("proxy-protocol", "True"),
            "warning LoadBalancerAnnotationRespelt",
            "warning LoadBalancerProtocolLeft",
            SETTLED),
        row(
            "another pool protocol builds a new pool before the old one goes",
            g -> g.annotate("proxy-protocol", "v2"),
            "create PROXYV2 pool of TCP 80",
            "set members of TCP 80: add a, b",
            LISTENER + "default_pool_id pool-80 -> the new pool",
            "delete pool of TCP 80"),
        row(
            "the algorithm changes in place",
            g -> g.annotate("lb-method", "SOURCE_IP"),
            POOL + "lb_algorithm ROUND_ROBIN -> SOURCE_IP"),
        row(
            "affinity makes the pool sticky",
            g -> g.service.affinity(true),
            POOL + "session_persistence none -> {type=SOURCE_IP}"),
        row(
            "without it the pool is not",
            g ->
                g.port80.pool.set(
                    "sessionPersistence", Optional.of(new Pool.Persistence("SOURCE_IP", 0))),
            POOL + "session_persistence SOURCE_IP -> none"),
        row(
            "an operator's cookie stays",
            g ->
                g.port80.pool.set(
                    "sessionPersistence", Optional.of(new Pool.Persistence("HTTP_COOKIE", 0))),
            SETTLED),
        row(
            "a monitor is created",
            g -> g.annotate(MONITOR, "true"),
            "create TCP monitor of TCP 80"),
        row(
            "and updated in place",
            g -> g.annotate(MONITOR, "true").port80.addMonitor().set("delay", 9),
            "update monitor of TCP 80: delay 9 -> 5"),
        row("and deleted", g -> g.port80.addMonitor(), "delete monitor of TCP 80"),
        row(
            "for Local the old monitor goes before the probed port changes",
            g -> {
              g.annotate(MONITOR, "true").service.local(true);
              g.port80.addMonitor();
            },
            "delete monitor of TCP 80",
            "set members of TCP 80: update a, b",
            "create HTTP monitor of TCP 80"),
        row(
            "ovn cannot ask kube-proxy, and probes the node port",
            g -> g.ovn().annotate(MONITOR, "true").service.local(true),
            "create TCP monitor of TCP 80"));
  }
}
