package occm.octavia.faults.check;

import static occm.octavia.faults.check.Violation.Rule.CLOUD_MATCHES;
import static occm.octavia.faults.check.Violation.Rule.DESTROY_NOTHING_UNASKED;
import static occm.octavia.faults.check.Violation.Rule.NOTHING_LEFT_OVER;
import static occm.octavia.faults.check.Violation.Rule.ONE_REGION;
import static occm.octavia.faults.check.Violation.require;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.model.Ingress;
import occm.core.model.NodeAddress;
import occm.core.model.Service;
import occm.core.rig.ApiServer;
import occm.sim.Simulator;
import occm.sim.Topology;

/**
 * The laws for the Services that may be in either of two regions. All others belong in the first.
 */
public final class RegionCheck {
  public static final String ONE = Topology.REGION;
  public static final String TWO = "two";
  public static final int PORT = 78;

  /** The load balancers that the user has named in {@code recreate}. */
  public final Set<String> confirmed = new HashSet<>();

  private final Simulator one;
  private final Simulator two;
  private final ApiServer kube;
  private final List<String> travellers;

  /** By ID, the load balancers that have carried traffic. */
  private final Map<String, Served> served = new HashMap<>();

  private record Served(String service, String uid, String region, String address) {}

  public RegionCheck(Simulator one, Simulator two, ApiServer kube, List<String> travellers) {
    this.one = one;
    this.two = two;
    this.kube = kube;
    this.travellers = travellers;
  }

  public Simulator cloudOf(String region) {
    return region.equals(TWO) ? two : one;
  }

  public void noteWhatServes() {
    for (var region : List.of(ONE, TWO)) {
      var state = stateOf(region);
      for (var name : travellers) {
        for (var balancer : balancersOf(name, state)) {
          var address = state.addressOf(balancer);
          kube.find(name)
              .filter(
                  _ ->
                      state.floatingIpOn(balancer).isPresent()
                          && cloudOf(region).carries(address, PORT))
              .ifPresent(
                  service ->
                      served.put(balancer.id(), new Served(name, service.uid(), region, address)));
        }
      }
    }
  }

  public void checkWrite() {
    var states = Map.of(ONE, stateOf(ONE), TWO, stateOf(TWO));
    served.forEach(
        (id, was) -> {
          var state = states.get(was.region());
          require(
              confirmed.contains(id)
                  || kube.find(was.service())
                      .filter(now -> now.uid().equals(was.uid()) && !now.deleting())
                      .isEmpty()
                  || state
                      .balancer(id)
                      .filter(left -> !left.isDeleting() && state.hasAddress(left, was.address()))
                      .isPresent(),
              DESTROY_NOTHING_UNASKED,
              "%s lost its load balancer at %s without recreate",
              was.service(),
              was.address());
        });
    for (var balancer : states.get(TWO).balancers()) {
      require(
          travellers.stream()
              .anyMatch(
                  name -> isOf(name, balancer) && balancersOf(name, states.get(ONE)).isEmpty()),
          ONE_REGION,
          "%s is in region two, yet its Service is in the first",
          balancer);
    }
  }

  public Optional<String> balancerOf(String name) {
    return Stream.of(ONE, TWO)
        .flatMap(region -> balancersOf(name, stateOf(region)).stream())
        .map(Item::id)
        .findFirst();
  }

  public boolean isWhereItAsks(String name) {
    var asked = new DesiredService(kube.get(name)).annotation("region");
    return regionOf(name).equals(asked.isEmpty() ? ONE : asked);
  }

  /** From one region, by that region's Nodes alone, and with nothing left in the other. */
  public void requireServed(String name) {
    var region = regionOf(name);
    var state = stateOf(region);
    var balancers = balancersOf(name, state);
    var service = kube.get(name);
    require(
        balancers.size() == 1
            && service.ingress().stream()
                .map(Ingress::ip)
                .toList()
                .equals(List.of(state.addressOf(balancers.getFirst())))
            && cloudOf(region).carries(service.ingress().getFirst().ip(), PORT),
        CLOUD_MATCHES,
        "%s is not served at %s by %s. It reports %s",
        name,
        service.ingress(),
        balancers,
        service.condition());
    var members = balancers.getFirst().json().path("pools").findValuesAsString("address");
    var nodes =
        kube.nodes().stream()
            .filter(state::hasServerOf)
            .flatMap(node -> node.addresses().stream())
            .map(NodeAddress::address)
            .toList();
    require(
        nodes.containsAll(members),
        CLOUD_MATCHES,
        "%s has the members %s in region %s",
        name,
        members,
        region);
    var left = leftIn(region.equals(ONE) ? TWO : ONE, name);
    require(left.isEmpty(), NOTHING_LEFT_OVER, "%s has left %s in the other region", name, left);
  }

  public void requireServedAsAsked(String name) {
    requireServed(name);
    var reason = new DesiredService(kube.get(name)).reason();
    require(
        isWhereItAsks(name) && reason.equals("Ready"),
        CLOUD_MATCHES,
        "%s is in region %s, and reports %s",
        name,
        regionOf(name),
        reason);
  }

  /**
   * It may be elsewhere than it asks only for a typo or a missing {@code recreate}, and says so.
   */
  public void requireMovedOrWaiting(String name) {
    var desired = new DesiredService(kube.get(name));
    boolean typo = !List.of("", ONE, TWO).contains(desired.annotation("region"));
    var id = balancerOf(name);
    if (typo && (id.isEmpty() || confirmed.contains(id.get()))) {
      // A confirmed move may have removed the old one, and a typo creates nothing.
      require(
          desired.reason().equals("UnknownRegion"),
          CLOUD_MATCHES,
          "%s reports %s for a typo",
          name,
          desired.reason());
    } else if (isWhereItAsks(name) || id.equals(Optional.of(desired.annotation("recreate")))) {
      requireServedAsAsked(name);
    } else {
      requireServed(name);
      require(
          desired.reason().equals(typo ? "UnknownRegion" : "LoadBalancerChangeNeedsRecreate"),
          CLOUD_MATCHES,
          "%s has not moved, and reports %s",
          name,
          desired.reason());
    }
  }

  public void requireGone(String name) {
    var left = leftOf(name);
    require(
        kube.find(name).isEmpty() && left.isEmpty(),
        NOTHING_LEFT_OVER,
        "%s has left %s, and reports %s",
        name,
        left,
        kube.find(name).flatMap(Service::condition));
  }

  public void requireSecondRegionEmpty() {
    var state = stateOf(TWO);
    var left =
        Stream.of(
                state.balancers().stream(),
                state.floatingIps().stream(),
                state.groups().stream().filter(group -> !group.text("name").equals("default")),
                state.ports().stream()
                    .filter(port -> port.text("name").matches("(octavia-lb|ovn-lb-vip)-.*")))
            .flatMap(items -> items)
            .toList();
    require(left.isEmpty(), NOTHING_LEFT_OVER, "region two still has %s", left);
  }

  /** All that either region has of the Service. */
  public List<Item> leftOf(String name) {
    return Stream.of(ONE, TWO).flatMap(region -> leftIn(region, name).stream()).toList();
  }

  private List<Item> leftIn(String region, String name) {
    var state = stateOf(region);
    return Stream.of(
            balancersOf(name, state).stream(),
            state.floatingIps().stream().filter(ip -> ip.text("description").contains(name)),
            state.groups().stream()
                .filter(group -> group.text("name").endsWith(name.replace('/', '-'))))
        .flatMap(items -> items)
        .toList();
  }

  private String regionOf(String name) {
    return balancersOf(name, stateOf(TWO)).isEmpty() ? ONE : TWO;
  }

  private CloudState stateOf(String region) {
    return CloudState.of(cloudOf(region));
  }

  private static List<Item> balancersOf(String name, CloudState state) {
    return state.balancers().stream().filter(balancer -> isOf(name, balancer)).toList();
  }

  private static boolean isOf(String name, Item balancer) {
    return balancer.text("name").endsWith("_" + name.replace('/', '_'));
  }
}
