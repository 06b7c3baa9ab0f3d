package occm.octavia.plan;

import static occm.octavia.rig.Given.API;
import static occm.octavia.rig.Given.API_TAG;
import static occm.octavia.rig.Given.CLUSTER_TAG;
import static occm.octavia.rig.Given.WEB;
import static occm.octavia.rig.Given.WEB_TAG;
import static occm.octavia.rig.Given.row;

import java.util.stream.Stream;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.provider.Arguments;

class DeletionPlannerTest extends PlanTable {
  private static final String RELEASE = "delete floating IP 203.0.113.3";
  private static final String DELETE = "delete load balancer lb";
  private static final String POOL = "delete pool of TCP 80";
  private static final String LISTENER = "delete listener TCP 80";

  private static Given lastGuest(Given g) {
    g.asGuest().deleting().otherServices.clear();
    g.lb.ports.removeLast();
    g.lb.root.tags(CLUSTER_TAG, WEB);
    return g;
  }

  static Stream<Arguments> rows() {
    return Stream.of(
        row(
            "the monitor of a pool in ERROR goes with the pool",
            g -> {
              g.deleting()
                  .configure("cascade-delete=false")
                  .withoutFloatingIp()
                  .port80
                  .addMonitor();
              g.port80.pool.set("provisioningStatus", "ERROR");
            },
            "delete pool pool_0_" + Given.WEB,
            "delete listener listener_0_" + Given.WEB,
            "delete load balancer lb"),
        row(
            "the floating IP, the load balancer and the group go",
            g -> g.withGroup().deleting(),
            RELEASE,
            DELETE,
            "delete security group " + Given.GROUP),
        row("on ovn the group goes later", g -> g.ovn().withGroup().deleting(), RELEASE, DELETE),
        row("all go when the type changes", g -> g.service.type("ClusterIP"), RELEASE, DELETE),
        row(
            "no valid setting is needed",
            g -> g.deleting().annotate("class", "typo"),
            RELEASE,
            DELETE),
        row(
            "a floating IP that is the only proof goes last",
            g -> g.inherited().deleting(),
            DELETE,
            RELEASE),
        row(
            "the user's floating IP stays, with this namespace",
            g -> g.deleting().floatingIp.set("description", "mine").tags(),
            reserved("203.0.113.3"),
            DELETE),
        row(
            "and with whom that has invited",
            g ->
                g.deleting()
                    .annotate("share-with", "blog")
                    .floatingIp
                    .set("description", "mine")
                    .tags(),
            "update floating IP 203.0.113.3: tags [] -> [occm_namespace_default, occm_invites_blog]",
            DELETE),
        row(
            "without isolation it stays untouched",
            g ->
                g.deleting()
                    .configure("namespace-isolation=false")
                    .floatingIp
                    .set("description", "mine")
                    .tags(),
            DELETE),
        row(
            "one to be kept is marked",
            g -> g.inherited().deleting().annotate("keep-floatingip", "true"),
            "update floating IP 203.0.113.3: tags [] -> [occm_keep]",
            DELETE),
        row(
            "one on another port stays",
            g -> g.deleting().floatingIp.set("portId", "elsewhere"),
            DELETE),
        row(
            "one whose load balancer has gone is still deleted",
            g -> g.withoutLoadBalancer().deleting(),
            RELEASE),
        row(
            "a foreign namesake gets no write",
            g -> g.inherited().deleting().lb.root.tags("occm_cluster_other")),
        row(
            "a pending one is waited for",
            g -> g.status("PENDING_UPDATE").deleting(),
            "wait for lb"),
        row(
            "without cascade the children go first",
            g -> g.deleting().configure("cascade-delete=false"),
            RELEASE,
            "delete pool pool_0_" + WEB,
            "delete listener listener_0_" + WEB,
            DELETE),
        row(
            "except in ERROR, where Octavia takes no change to them",
            g -> g.deleting().configure("cascade-delete=false").status("ERROR"),
            RELEASE,
            DELETE),
        row(
            "members that are the only proof are replaced by tags first",
            g ->
                g.inherited()
                    .withoutFloatingIp()
                    .published("")
                    .deleting()
                    .configure("cascade-delete=false"),
            "update load balancer lb: tags [%s] -> [%s, %s, %s]"
                .formatted(WEB, WEB, CLUSTER_TAG, WEB_TAG),
            "delete pool pool_0_" + WEB,
            "delete listener listener_0_" + WEB,
            DELETE),
        row(
            "a host with a guest leaves only the cluster's tag",
            g -> g.withGuest().deleting(),
            POOL,
            LISTENER,
            "update load balancer lb: tags [%s, %s, %s, %s] -> [%s, %s]"
                .formatted(WEB, CLUSTER_TAG, WEB_TAG, API, CLUSTER_TAG, API)),
        row(
            "a guest takes only its own",
            g -> g.asGuest().deleting(),
            POOL,
            LISTENER,
            "update load balancer lb: tags [%1$s, %2$s] -> [%1$s]"
                .formatted(String.join(", ", API, CLUSTER_TAG, API_TAG), WEB)),
        row(
            "a guest cannot leave one in ERROR",
            g -> g.asGuest().deleting().status("ERROR"),
            "error LoadBalancerInError"),
        row(
            "the last guest clears up after a host that has gone",
            DeletionPlannerTest::lastGuest,
            RELEASE,
            DELETE),
        row(
            "but not on a load balancer made by hand",
            g -> lastGuest(g).lb.root.set("name", "mine").tags(WEB),
            POOL,
            LISTENER,
            "update load balancer lb: tags [%s] -> []".formatted(WEB)));
  }
}
