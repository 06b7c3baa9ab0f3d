package occm.octavia.plan;

import static occm.octavia.rig.Given.CLUSTER_TAG;
import static occm.octavia.rig.Given.WEB_TAG;
import static occm.octavia.rig.Given.row;

import java.util.stream.Stream;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.provider.Arguments;

class FloatingIpPlannerTest extends PlanTable {
  private static final String DETACH = "detach floating IP 203.0.113.3";
  private static final String KEEP =
      "update floating IP 203.0.113.3: tags [%1$s] -> [%1$s, occm_keep]"
          .formatted(CLUSTER_TAG + ", " + WEB_TAG);

  static Stream<Arguments> rows() {
    return Stream.of(
        row("a VIP without one gets a new one", g -> g.withoutFloatingIp().published(""), ALLOCATE),
        row(
            "one that was detached is attached again",
            g -> g.floatingIp.set("portId", ""),
            "attach floating IP 203.0.113.3"),
        row(
            "one that was deleted is asked for by its address",
            Given::withoutFloatingIp,
            "create floating IP 203.0.113.3 on network public"),
        row(
            "one on another port is never moved",
            g -> g.floatingIp.set("portId", "elsewhere"),
            "error FloatingIpInUse"),
        row(
            "loadBalancerIP takes the user's own",
            g -> {
              g.withoutFloatingIp().published("").service.at("203.0.113.9");
              g.addFloatingIp("203.0.113.9", "").set("description", "mine");
            },
            "attach floating IP 203.0.113.9",
            reserved("203.0.113.9")),
        row(
            "none is attached while the ranges cannot be enforced",
            g -> g.withoutFloatingIp().published("").ovn().service.from("192.0.2.0/24"),
            "error LoadBalancerSourceRangesIgnored",
            "warning LoadBalancerSourceRangesIgnored"),
        row(
            "an IPv6 VIP is published itself",
            g -> g.withoutFloatingIp().published("").lb.root.set("vipAddress", "fd00::5"),
            "warning LoadBalancerFloatingIPSkipped",
            "publish fd00::5"),
        row(
            "going internal deletes ours",
            g -> g.service.internal(),
            "delete floating IP 203.0.113.3"),
        row(
            "and only detaches the user's",
            g -> {
              g.service.internal();
              g.floatingIp.set("description", "mine").tags();
            },
            reserved("203.0.113.3"),
            DETACH),
        row(
            "and marks one that is to be kept first",
            g -> g.annotate("keep-floatingip", "true").service.internal(),
            KEEP,
            DETACH),
        row(
            "True leaves it, as upstream did",
            g -> g.annotate(ServiceDraft.INTERNAL, "True"),
            "warning LoadBalancerAnnotationRespelt",
            "warning LoadBalancerStillPublic",
            SETTLED),
        row("keep-floatingip marks ours at once", g -> g.annotate("keep-floatingip", "true"), KEEP),
        row(
            "but writes nothing to an inherited one",
            g -> g.inherited().annotate("keep-floatingip", "true"),
            SETTLED),
        row(
            "another floating subnet waits for recreate",
            g -> g.annotate("floating-subnet-id", "public-b"),
            "warning LoadBalancerChangeNeedsRecreate",
            SETTLED),
        row(
            "a second one of ours is deleted",
            g -> g.addFloatingIp("203.0.113.4", "").tags(WEB_TAG),
            "delete floating IP 203.0.113.4"));
  }
}
