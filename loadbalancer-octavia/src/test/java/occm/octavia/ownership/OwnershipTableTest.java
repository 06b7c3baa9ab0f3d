package occm.octavia.ownership;

import static occm.core.rig.ServiceDraft.aService;
import static occm.octavia.rig.Given.API_TAG;
import static occm.octavia.rig.Given.CLUSTER_TAG;
import static occm.octavia.rig.Given.WEB;
import static occm.octavia.rig.Given.WEB_TAG;
import static occm.octavia.rig.Given.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.rig.Given;
import occm.octavia.rig.Resource;
import occm.openstack.network.FloatingIp;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class OwnershipTableTest {
  private static final String OTHER_CLUSTER = "occm_cluster_other";

  /** It bears the Service's name, and none of the evidence holds. */
  private static Given namesake(Given g) {
    g.inherited().published("");
    g.port80.members.getFirst().set("address", "10.0.0.99");
    return g;
  }

  /** Its one member is a server that is no Node of this cluster. */
  private static Given running(Given g) {
    namesake(g).addNode("theirs", "10.0.0.99").nodes.remove("theirs");
    g.port80.members.removeLast();
    return g;
  }

  static Stream<Arguments> loadBalancers() {
    return Stream.of(
        row(
            "the Service's UID in its tags makes it ours",
            g -> namesake(g).lb.root.tags(WEB_TAG, OTHER_CLUSTER),
            "HOST SERVICE_UID"),
        row(
            "so does the UID in an in-tree name",
            g -> namesake(g).lb.root.set("name", "auidweb"),
            "HOST SERVICE_UID"),
        row(
            "adopt makes it ours, even from another cluster, once that one's servers have gone",
            g -> namesake(g).annotate("adopt", "lb").lb.root.tags(OTHER_CLUSTER),
            "HOST ADOPTED"),
        row(
            "but not while one of them runs",
            g -> running(g).annotate("adopt", "lb").lb.root.tags(OTHER_CLUSTER),
            "FOREIGN"),
        row(
            "nor without members to show that",
            g -> namesake(g).annotate("adopt", "lb").port80.members.clear(),
            "FOREIGN"),
        row(
            "the operator's mark makes it ours",
            g -> running(g).lb.root.tags(OTHER_CLUSTER, "occm_adopt_uid-web"),
            "HOST ADOPTED"),
        row(
            "but not a mark for another Service",
            g ->
                running(g)
                    .annotate("adopt", "lb")
                    .lb
                    .root
                    .tags(OTHER_CLUSTER, "occm_adopt_uid-api"),
            "FOREIGN"),
        row(
            "another cluster's protected one needs the mark too",
            g -> {
              namesake(g).annotate("adopt", "lb").lb.root.tags(OTHER_CLUSTER, "occm_protected");
              g.lb.ports.clear();
            },
            "FOREIGN"),
        row("adopt of another ID does not", g -> namesake(g).annotate("adopt", "other"), "FOREIGN"),
        row(
            "another cluster's tag beats the status, the members and bound-to",
            g -> g.annotate("bound-to", "uid-web/lb").lb.root.tags(OTHER_CLUSTER),
            "FOREIGN"),
        row(
            "so does the tag of another live Service",
            g -> {
              g.otherServices.add(aService("api").build("uid-api"));
              g.lb.root.tags(CLUSTER_TAG, API_TAG);
            },
            "FOREIGN"),
        row(
            "bound-to makes it ours while one of its members is our Node",
            g -> namesake(g).annotate("bound-to", "uid-web/other,lb"),
            "HOST BOUND"),
        row(
            "but not if all are another cluster's servers",
            g -> running(g).annotate("bound-to", "uid-web/lb"),
            "FOREIGN"),
        row(
            "nor if it has none",
            g -> namesake(g).annotate("bound-to", "uid-web/lb").port80.members.clear(),
            "FOREIGN"),
        row(
            "nor if it has another Service's UID",
            g -> namesake(g).annotate("bound-to", "uid-old/lb"),
            "FOREIGN"),
        row(
            "our cluster's tag makes it ours",
            g -> namesake(g).lb.root.tags(CLUSTER_TAG, "occm_service_deleted"),
            "HOST CLUSTER_TAG"),
        row(
            "its floating IP in the status makes it ours",
            g -> namesake(g).published("203.0.113.3"),
            "HOST STATUS"),
        row("so does its VIP", g -> namesake(g).published("10.0.0.5"), "HOST STATUS"),
        row(
            "members that are all our Nodes make it ours",
            g -> g.inherited().published(""),
            "HOST MEMBERS"),
        row(
            "but not our Nodes' addresses on another subnet",
            g -> g.inherited().published("").port80.members.getFirst().set("subnetId", "storage"),
            "FOREIGN"),
        row(
            "nor having no members",
            g -> g.inherited().published("").port80.members.clear(),
            "FOREIGN"),
        row("a name alone proves nothing", OwnershipTableTest::namesake, "FOREIGN"),
        row(
            "nor does load-balancer-id, which a copy carries along",
            g -> namesake(g).annotate("load-balancer-id", "lb"),
            "FOREIGN"),
        row(
            "under another cluster name it is ours if load-balancer-id leads to it",
            g ->
                g.inherited()
                    .annotate("load-balancer-id", "lb")
                    .lb
                    .root
                    .set("name", "kube_service_old_default_web"),
            "HOST STATUS"),
        row(
            "and otherwise only a place to be a guest",
            g -> namesake(g).lb.root.set("name", "kube_service_old_default_web"),
            "GUEST"),
        row("another Service's makes this one a guest", Given::asGuest, "GUEST SERVICE_UID"));
  }

  @ParameterizedTest
  @MethodSource
  void loadBalancers(Given given, List<String> expected) {
    var claim = given.input().claims().all().getFirst();

    assertThat(claim.role() + claim.evidence().map(evidence -> " " + evidence).orElse(""))
        .isEqualTo(expected.getFirst());
  }

  static Stream<Arguments> listeners() {
    return Stream.of(
        row(
            "a host's has its UID",
            g -> g.port80.listener.set("name", "renamed").tags(WEB_TAG),
            "own listener-80"),
        row("or upstream's tag", Given::inherited, "own listener-80"),
        row(
            "or, untagged, its name",
            g -> g.port80.listener.set("protocolPort", 81).tags(),
            "own listener-80"),
        row(
            "or, untagged, one of its ports",
            g -> g.port80.listener.set("name", "old").tags(),
            "own listener-80"),
        row(
            "one made by hand on another port is not its own",
            g -> g.port80.listener.set("name", "ssh").set("protocolPort", 22).tags()),
        row(
            "nor is one with another cluster's tag",
            g -> g.port80.listener.tags(WEB, OTHER_CLUSTER)),
        row(
            "unless it is adopted",
            g -> g.annotate("adopt", "lb").port80.listener.tags(WEB, OTHER_CLUSTER),
            "own listener-80"),
        row("a host does not get its guest's", Given::withGuest, "own listener-80"),
        row("a guest does not get its host's", Given::asGuest, "own listener-80"),
        row(
            "a guest's namesake from another cluster is marked",
            g -> g.asGuest().port80.listener.tags(WEB, OTHER_CLUSTER),
            "namesake listener-80"),
        row(
            "a guest's under an old cluster name is proved by its members",
            g -> g.asGuest().port80.listener.tags("kube_service_old_default_web"),
            "own listener-80"),
        row(
            "but not by the address, which all guests publish",
            g -> {
              g.asGuest().port80.listener.tags("kube_service_old_default_web");
              g.port80.members.clear();
            }));
  }

  @ParameterizedTest
  @MethodSource
  void listeners(Given given, List<String> expected) {
    var claim = given.input().claims().all().getFirst();

    assertThat(
            Stream.concat(
                claim.listeners().stream().map(own -> "own " + own.id()),
                claim.namesakeListeners().stream().map(other -> "namesake " + other.id())))
        .isEqualTo(expected);
  }

  static Stream<Arguments> floatingIps() {
    return Stream.of(
        row(
            "the Service's tag makes it its own",
            g -> detached(g.published("")).set("description", ""),
            "OWN"),
        row("its description does on its VIP", g -> g.published("").floatingIp.tags(), "OWN"),
        row("or in the status", g -> detached(g).tags(), "OWN"),
        row("but not alone", g -> detached(g.published("")).tags(), "FREE"),
        row(
            "the user's own is not the Service's, even on its VIP",
            g -> g.floatingIp.set("description", "mine").tags(),
            "FREE"),
        row(
            "no tag makes one on a server's port its own",
            g -> g.floatingIp.set("portId", "port-a"),
            "ANOTHERS"),
        row(
            "nor does port-id",
            g -> g.annotate("port-id", "port-a").floatingIp.set("portId", "port-a"),
            "ANOTHERS"),
        row("nor one that forwards ports", g -> detached(g).set("routerId", "router"), "ANOTHERS"),
        row(
            "a guest inherits that of a host that has gone",
            g -> {
              g.asGuest().otherServices.clear();
              g.lb.root.tags(CLUSTER_TAG, WEB);
              g.lb.ports.removeLast();
            },
            "INHERITED"),
        row("not while the host exists", Given::asGuest, "ANOTHERS"),
        row("nor while the host's is detached", g -> detached(g.asGuest()), "ANOTHERS"),
        row("keep-floatingip keeps it", g -> g.annotate("keep-floatingip", "true"), "OWN", "kept"),
        row(
            "so does a malformed value",
            g -> g.annotate("keep-floatingip", "please"),
            "OWN",
            "kept"),
        row(
            "a Service can take its own keep back",
            g -> g.floatingIp.tags(WEB_TAG, "occm_keep"),
            "OWN"),
        row("but not an earlier Service's", g -> g.floatingIp.tags("occm_keep"), "KEPT", "kept"),
        row(
            "one that another namespace used last is that one's",
            g -> leftBy(g, "occm_namespace_blog"),
            "ANOTHERS"),
        row(
            "unless isolation is off",
            g -> leftBy(g.configure("namespace-isolation=false"), "occm_namespace_blog"),
            "FREE"),
        row(
            "or its Service invited this one",
            g -> leftBy(g, "occm_namespace_blog", "occm_invites_default"),
            "FREE"),
        row("or everyone", g -> leftBy(g, "occm_namespace_blog", "occm_invites_*"), "FREE"),
        row(
            "or the operator did",
            g -> leftBy(g, "occm_namespace_blog", "occm_share_default"),
            "FREE"),
        row(
            "another cluster's is closed",
            g -> leftBy(g.configure("namespace-isolation=false"), "occm_cluster_far"),
            "ANOTHERS"),
        row(
            "even if the status still has it",
            g -> detached(g).tags("occm_cluster_far"),
            "ANOTHERS"),
        row(
            "one that it kept is not",
            g -> leftBy(g, "occm_cluster_far", "occm_service_far", "occm_keep"),
            "KEPT",
            "kept"),
        row(
            "unless its load balancer is being rebuilt",
            g -> {
              leftBy(g, "occm_cluster_far", "occm_service_far", "occm_keep");
              g.addLoadBalancer("far", "api", "10.0.0.9")
                  .root
                  .tags("occm_cluster_far", "occm_service_far");
            },
            "ANOTHERS",
            "kept"));
  }

  private static Resource<FloatingIp> detached(Given g) {
    return g.floatingIp.set("portId", "");
  }

  private static void leftBy(Given g, String... tags) {
    detached(g.published("")).tags(tags);
  }

  @ParameterizedTest
  @MethodSource
  void floatingIps(Given given, List<String> expected) {
    var claim = given.input().floatingIps().all().getFirst();
    var verdicts = Stream.of(claim.role().name(), claim.keep() ? "kept" : "");

    assertThat(verdicts.filter(verdict -> !verdict.isEmpty())).isEqualTo(expected);
  }

  private static Given twins(Given g) {
    g.addLoadBalancer("twin", "web", "10.0.0.6").root.set("createdAt", "2020");
    g.lb.root.set("createdAt", "2021");
    return g;
  }

  static Stream<Arguments> targets() {
    return Stream.of(
        row("of twins, the published one serves", OwnershipTableTest::twins, "lb"),
        row(
            "else the one that load-balancer-id names",
            g -> twins(g).published("").withoutFloatingIp().annotate("load-balancer-id", "lb"),
            "lb"),
        row("else the one with a floating IP", g -> twins(g).published(""), "lb"),
        row("else the oldest", g -> twins(g).published("").withoutFloatingIp(), "twin"),
        row("adopt beats the status", g -> twins(g).annotate("adopt", "twin"), "twin"),
        row("one that is being deleted comes last", g -> twins(g).status("PENDING_DELETE"), "twin"),
        row(
            "load-balancer-id moves a host to a shared one",
            g ->
                g.annotate("load-balancer-id", "shared")
                    .addLoadBalancer("shared", "api", "10.0.0.6"),
            "shared"),
        row(
            "removing only load-balancer-id stops the sharing",
            g ->
                g.asGuest()
                    .annotate("load-balancer-id", "")
                    .annotate("load-balancer-address", "203.0.113.3")),
        row(
            "a guest whose annotations were all stripped stays",
            g -> g.asGuest().annotate("load-balancer-id", ""),
            "lb"),
        row("a foreign namesake never serves", OwnershipTableTest::namesake));
  }

  @ParameterizedTest
  @MethodSource
  void targets(Given given, List<String> expected) {
    assertThat(given.input().claims().target().map(Claim::id).stream()).isEqualTo(expected);
  }
}
