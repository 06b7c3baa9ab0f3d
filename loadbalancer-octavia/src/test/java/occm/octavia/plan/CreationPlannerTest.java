package occm.octavia.plan;

import static occm.octavia.rig.Given.WEB;
import static occm.octavia.rig.Given.row;

import java.util.stream.Stream;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.provider.Arguments;

class CreationPlannerTest extends PlanTable {
  private static final String MISSING = "error LoadBalancerMissing";

  static Stream<Arguments> rows() {
    return Stream.of(
        row(
            "one call creates the whole tree, and the floating IP comes last",
            Given::asNew,
            CREATE,
            ALLOCATE),
        row("an internal Service gets no floating IP", g -> g.asNew().service.internal(), CREATE),
        row(
            "one that is internal only as True is refused",
            g -> g.asNew().annotate(ServiceDraft.INTERNAL, "True"),
            INVALID,
            "warning LoadBalancerAnnotationRespelt"),
        row(
            "nothing is created while a setting is invalid",
            g -> g.asNew().annotate("connection-limit", "many"),
            INVALID),
        row(
            "nor without an eligible Node",
            g -> g.asNew().nodes.clear(),
            "error UnAvailableLoadBalancer",
            "warning UnAvailableLoadBalancer"),
        row(
            "nor beside a foreign namesake",
            g -> g.published("").withoutFloatingIp().lb.root.tags("occm_cluster_other"),
            "error LoadBalancerNotOurs"),
        row(
            "nor if load-balancer-id names nothing",
            g -> g.asNew().annotate("load-balancer-id", "typo"),
            "error LoadBalancerNotFound"),
        row(
            "nor if the ranges could not be enforced",
            g -> g.asNew().octavia(11).service.from("192.0.2.0/24"),
            "error LoadBalancerSourceRangesIgnored",
            "warning LoadBalancerSourceRangesIgnored"),
        row(
            "a chosen VIP is created bare, since a refused child would leak it",
            g -> g.asNew().service.internal().at("10.0.0.77"),
            "create load balancer " + WEB + " at 10.0.0.77",
            "create listener TCP 80",
            "create TCP pool of TCP 80",
            "set members of TCP 80: add a, b"),
        row(
            "a chosen VIP that is taken is refused",
            g -> g.asNew().service.internal().at("10.0.0.11"),
            INVALID),
        row(
            "a serial provider gets one call per child",
            g -> g.asNew().configure("provider-requires-serial-api-calls=true").nodes.remove("b"),
            "create load balancer " + WEB,
            "create listener TCP 80",
            "create TCP pool of TCP 80",
            "add member member_a_10.0.0.11_30080 (10.0.0.11 port 30080) to TCP 80",
            ALLOCATE),
        row(
            "the boot starts before the security group is made",
            g -> g.asNew().configure("manage-security-groups=true"),
            CREATE,
            "create security group lb-sg-uid-web-default-web",
            "add security group rules tcp/30080 from 10.0.0.0/24",
            "put the security group on 2 ports",
            ALLOCATE),
        row("one that someone deleted is not rebuilt at once", Given::withoutLoadBalancer, MISSING),
        row(
            "after two drift checks it is, on its old address",
            g -> g.withoutLoadBalancer().missingForLong(),
            CREATE,
            "attach floating IP 203.0.113.3"),
        row(
            "but not if that address has gone too",
            g -> g.withoutLoadBalancer().withoutFloatingIp().missingForLong(),
            MISSING),
        row(
            "until recreate gives the address up",
            g -> g.withoutLoadBalancer().withoutFloatingIp().annotate("recreate", "203.0.113.3"),
            CREATE,
            "create floating IP 203.0.113.3 on network public"));
  }
}
