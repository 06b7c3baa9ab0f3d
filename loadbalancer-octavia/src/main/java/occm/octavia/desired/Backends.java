package occm.octavia.desired;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import occm.core.model.Node;
import occm.core.problem.Problem;
import occm.core.service.Eligibility;
import occm.octavia.observed.Addresses;
import occm.octavia.observed.Subject;
import occm.octavia.placement.Placement;
import occm.openstack.octavia.Member;

/** The Nodes behind all of a Service's pools, each with the address at which it is reached. */
public record Backends(List<Backend> all, List<Problem> warnings) {
  public record Backend(Node node, String address, String subnetId) {}

  static Backends of(Subject subject, Placement.MemberSubnet subnet, List<Member> existing) {
    var subnetByAddress = new HashMap<String, String>();
    existing.forEach(
        member ->
            subnetByAddress.putIfAbsent(Addresses.canonical(member.address()), member.subnetId()));
    // With no Node eligible, the cause is more likely a slip than a wish to serve nothing.
    boolean frozen = !subject.hasEligibleNode();
    var byAddress = new LinkedHashMap<String, Backend>();
    var misplaced = new ArrayList<String>();
    for (var node : frozen ? subject.nodes() : subject.selectedNodes()) {
      var addresses = Addresses.of(node, subject.service().spec().family());
      if (addresses.isEmpty()
          || (frozen && addresses.stream().noneMatch(subnetByAddress::containsKey))) {
        continue;
      }
      var onSubnet =
          addresses.size() == 1
              ? Optional.<String>empty()
              : addresses.stream().filter(subnet::contains).findFirst();
      var preferred = onSubnet.orElse(addresses.getFirst());
      // Moving a member to another address or subnet would cut its connections.
      var address =
          onSubnet.isEmpty() || subnetByAddress.containsKey(preferred)
              ? preferred
              : addresses.stream()
                  .filter(subnetByAddress::containsKey)
                  .findFirst()
                  .orElse(preferred);
      var subnetId = subnetByAddress.getOrDefault(address, subnet.id());
      if (!address.equals(preferred)
          || (!subnetId.isEmpty()
              && !subnetId.equals(subnet.id())
              && !subject.settings().pools().memberSubnetId().isEmpty())) {
        misplaced.add(node.name());
      }
      byAddress.putIfAbsent(address, new Backend(node, address, subnetId));
    }
    return new Backends(
        List.copyOf(byAddress.values()), warnings(subject, frozen, byAddress.isEmpty(), misplaced));
  }

  /** Why a Service has no Node to use, naming what excludes them. */
  public static Problem noEligibleNode(List<Node> nodes) {
    var reasons =
        nodes.stream()
            .collect(
                groupingBy(
                    node -> Eligibility.whyExcluded(node).orElse(""),
                    TreeMap::new,
                    Collectors.mapping(Node::name, Collectors.toList())));
    return new Problem(
        "UnAvailableLoadBalancer",
        nodes.isEmpty()
            ? "The cluster has no Node."
            : "No Node is eligible: "
                + reasons.entrySet().stream()
                    .map(reason -> "%s %s".formatted(some(reason.getValue()), reason.getKey()))
                    .collect(joining("; "))
                + ".",
        "Add a Node that can take traffic, or lift what excludes one.");
  }

  private static List<Problem> warnings(
      Subject subject, boolean frozen, boolean empty, List<String> misplaced) {
    if (frozen) {
      return List.of(noEligibleNode(subject.nodes()));
    }
    if (empty) {
      var selector = subject.settings().pools().selector();
      return List.of(
          new Problem(
              "LoadBalancerWithoutMembers",
              "No Node %shas an %s address, so the pools are empty."
                  .formatted(
                      selector.labels().isEmpty()
                          ? ""
                          : "both matches node-selector \"" + selector + "\" and ",
                      subject.service().spec().family()),
              ""));
    }
    return misplaced.isEmpty()
        ? List.of()
        : List.of(
            new Problem(
                "LoadBalancerMembersLeft",
                "The member of %s is not on the member subnet. It was left, since moving it would cut its connections."
                    .formatted(some(misplaced)),
                "To move one, delete it in Octavia; to move all, use loadbalancer.openstack.org/recreate."));
  }

  private static String some(List<String> names) {
    return names.getFirst()
        + (names.size() > 1 ? " (and %d more)".formatted(names.size() - 1) : "");
  }
}
