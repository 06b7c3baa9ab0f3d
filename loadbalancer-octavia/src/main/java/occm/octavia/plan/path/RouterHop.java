package occm.octavia.plan.path;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.PoolSpec;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.MemberAddresses;
import occm.octavia.plan.placement.MemberTarget;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.placement.Senders;
import occm.openstack.network.Subnet;

/** Whether a packet gets from the VIP's subnet to the port of a member's Node. */
record RouterHop(PlanInput input, Placement placement, boolean fresh) {
  Passage of(ListenerSpec listener) {
    Passage verdict = new Passage.Open();
    for (var members : placement.members()) {
      var vips = new Senders(input, placement).vipSubnets(members.family());
      if (input.memberFamilies(listener.key()).contains(members.family())) {
        // With several to choose from, Octavia has yet to place the VIP.
        verdict =
            verdict.and(
                vips.size() == 1
                    ? toNodes(members, vips.getFirst())
                        .and(toPods(listener, members, vips.getFirst()))
                    : input.members().arePods()
                        ? withoutGateway(listener, members)
                        : new Passage.Open());
      }
    }
    return verdict;
  }

  /** An amphora has a gateway only in the families of its VIPs. */
  private Passage withoutGateway(ListenerSpec listener, MemberAddresses members) {
    boolean lacksVip =
        input.can(Feature.SENDS_FROM_ITS_SUBNETS)
            && input
                .stayingLoadBalancer()
                .filter(root -> Addresses.vipOf(root, members.family()).isEmpty())
                .isPresent();
    if (!lacksVip || members.subnet().id().isEmpty()) {
      return new Passage.Unknown();
    }
    return input
        .answers()
        .subnet(members.subnet().id())
        .flatMap(
            link ->
                listener.pool().pods().orElse(List.of()).stream()
                    .flatMap(pod -> Ip.parse(pod.address()).stream())
                    .filter(
                        pod ->
                            pod.family() == members.family()
                                && !link.contains(pod)
                                && link.hostRoutes().stream()
                                    .noneMatch(route -> route.leadsTo(pod)))
                    .findFirst()
                    .<Passage>map(
                        pod ->
                            new Passage.Closed(
                                new Problem(
                                    Reason.NO_ROUTE_TO_PODS,
                                    "The load balancer has no %s VIP, and so no gateway to pods such as %s."
                                        .formatted(members.family(), pod),
                                    "Give subnet %s a host route to the pods' range, or remove the annotation members."
                                        .formatted(link.id())))))
        .orElseGet(Passage.Unknown::new);
  }

  /** An amphora needs a router only for a Node on a subnet that no member names. */
  private Passage toNodes(MemberAddresses members, Subnet vip) {
    boolean hasLinks = input.can(Feature.SENDS_FROM_ITS_SUBNETS);
    if (!hasLinks && !input.can(Feature.KEEPS_CLIENT_ADDRESS)) {
      return new Passage.Unknown();
    }
    var routes = members.onePerRoute();
    var away =
        routes.stream()
            .map(MemberAddresses.Entry::homeSubnetId)
            .collect(toCollection(TreeSet::new));
    away.removeAll(List.of("", vip.id()));
    routes.stream().filter(_ -> hasLinks).forEach(entry -> away.remove(entry.subnetId()));
    return away.stream().map(id -> between(vip, id)).reduce(new Passage.Open(), Passage::and);
  }

  private Passage between(Subnet vip, String subnetId) {
    var routing = input.ask(new Lookup.RecentRouting(fresh));
    var ofVip = routing.on(vip.id());
    var ofNodes = routing.on(subnetId);
    if (!Collections.disjoint(ofVip, ofNodes)) {
      return new Passage.Open();
    }
    var other =
        input.answers().subnet(subnetId).filter(one -> !one.networkId().equals(vip.networkId()));
    // Another project's router is hidden, and an amphora follows the routes between two routers.
    boolean mayBeRouted =
        (ofVip.isEmpty() && ofNodes.isEmpty())
            || (!input.can(Feature.KEEPS_CLIENT_ADDRESS)
                && (!vip.hostRoutes().isEmpty()
                    || ofVip.stream()
                        .anyMatch(router -> !router.routes().isEmpty() || !ofNodes.isEmpty())));
    if (other.isEmpty() || mayBeRouted) {
      return new Passage.Unknown();
    }
    return new Passage.Closed(
        new Problem(
            Reason.SUBNETS_NOT_ROUTED,
            "No router joins the VIP's subnet %s (%s) to the Nodes' subnet %s (%s)."
                .formatted(vip.id(), vip.cidr(), subnetId, other.get().cidr()),
            "Give one router an interface on both, or set subnet-id to the Nodes' subnet."));
  }

  private Passage toPods(ListenerSpec listener, MemberAddresses members, Subnet vip) {
    var pods =
        listener.pool().pods().orElse(List.of()).stream()
            .filter(
                pod ->
                    Addresses.familyOf(pod.address()) == members.family()
                        && !placement.withholds(MemberTarget.of(pod)))
            .collect(groupingBy(PoolSpec.Pod::node));
    Passage verdict = new Passage.Open();
    for (var entry : pods.isEmpty() ? List.<MemberAddresses.Entry>of() : members.all()) {
      for (var pod : pods.getOrDefault(entry.node().name(), List.of())) {
        verdict = verdict.and(toPod(pod, entry, vip));
      }
    }
    return verdict;
  }

  private Passage toPod(PoolSpec.Pod pod, MemberAddresses.Entry node, Subnet vip) {
    var all =
        (input.settings().manageGroups() && !fresh
                ? input.ports()
                : input.ask(new Lookup.RecentFirewalls(fresh)).ports())
            .of(node.node());
    if (all.stream().anyMatch(port -> PortView.subnetOf(port, pod.address()).isPresent())) {
      return new Passage.Open();
    }
    var address = Ip.parse(pod.address()).orElseThrow();
    var routing = input.ask(new Lookup.RecentRouting(fresh));
    var routers = routing.on(vip.id());
    boolean routed =
        routers.stream()
            .flatMap(router -> router.routes().stream())
            .anyMatch(route -> route.leadsTo(address));
    boolean taken =
        all.stream()
            .anyMatch(
                port ->
                    !port.secured()
                        || port.allowedAddressPairs().stream()
                            .flatMap(pair -> Cidr.parseOrHost(pair.ipAddress()).stream())
                            .anyMatch(range -> range.contains(address)));
    if (routed && taken) {
      return new Passage.Open();
    }
    // The pod may have a port of its own, or be reached by a route that the subnet hands out.
    var subnets =
        Stream.concat(
                Stream.of(vip.id(), node.subnetId()),
                routers.stream().flatMap(router -> routing.subnetsOf(router).stream()))
            .distinct()
            .filter(id -> !id.isEmpty())
            .flatMap(id -> input.answers().subnet(id).stream())
            .toList();
    boolean hinted =
        subnets.stream()
            .flatMap(subnet -> subnet.hostRoutes().stream())
            .anyMatch(route -> route.leadsTo(address));
    if (all.isEmpty()
        || subnets.stream().anyMatch(subnet -> subnet.contains(address))
        || (taken && (hinted || routers.isEmpty()))) {
      return new Passage.Unknown();
    }
    var lacks = new ArrayList<String>();
    var range =
        node.node().podRanges().stream()
            .filter(one -> Cidr.parse(one).filter(cidr -> cidr.contains(address)).isPresent())
            .findFirst();
    if (!routed && !hinted && !routers.isEmpty()) {
      lacks.add(
          "a route to router %s with the next hop %s"
              .formatted(routers.getFirst().id(), node.address()));
    }
    if (!taken) {
      lacks.add("an allowed address pair to port " + all.getFirst().id());
    }
    return new Passage.Closed(
        new Problem(
            Reason.NO_ROUTE_TO_PODS,
            "Nothing leads from the load balancer to the pods of %s, such as %s."
                .formatted(node.node().name(), pod.address()),
            "For "
                + range.orElse("their range")
                + ", add "
                + String.join(", and ", lacks)
                + ". [Route] router-id has the controller do that. Or remove the annotation members."));
  }
}
