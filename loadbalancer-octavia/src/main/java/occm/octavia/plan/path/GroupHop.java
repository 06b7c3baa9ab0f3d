package occm.octavia.plan.path;

import static java.util.stream.Collectors.groupingBy;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import occm.core.net.Cidr;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.Phrases;
import occm.octavia.model.observed.Firewalls;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.MemberAddresses;
import occm.octavia.plan.placement.MemberTarget;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.placement.Senders;
import occm.octavia.plan.pool.MemberChooser;
import occm.openstack.network.Port;
import occm.openstack.network.SecurityGroup;

/** Whether the security groups of the Nodes' ports admit what the load balancer sends. */
record GroupHop(PlanInput input, Placement placement, boolean fresh) {
  private static final int NAMES_SHOWN = 3;
  private static final int LAST_PORT = 65_535;
  private static final int USUAL_NODE_PORT = 31_000;

  /** The rule that some Nodes lack. */
  private record Lack(ListenerKey key, List<Cidr> senders) {
    /** A manifest's node ports are stand-ins until Kubernetes allocates them. */
    boolean isAllocated() {
      return key.port() <= LAST_PORT;
    }
  }

  private enum Admits {
    NONE,
    SOME,
    ALL
  }

  Passage ofTraffic(ListenerSpec listener) {
    var what = listener.pool().pods().isPresent() ? "pods' port" : "node port";
    // A monitor that probes the same port takes a closed member out.
    boolean watched =
        listener
                .pool()
                .monitor()
                .filter(
                    one ->
                        one.protocol() == ListenerKey.IpProtocol.TCP
                            && !input.members().localTraffic())
                .isPresent()
            && listener.pool().probedPort() == 0
            && !input.can(Feature.PROBES_BY_PORT);
    return judge(
        listener,
        what,
        target -> new ListenerKey(listener.key().protocol(), target.port()),
        watched);
  }

  Passage ofProbes(ListenerSpec listener, int port) {
    return judge(
        listener,
        "health check port",
        _ -> new ListenerKey(ListenerKey.IpProtocol.TCP, port),
        false);
  }

  private Passage judge(
      ListenerSpec listener,
      String what,
      Function<MemberTarget, ListenerKey> keyOf,
      boolean oneWillDo) {
    // The Service's own group admits what Senders gives, on the port of every member.
    if (input.settings().manageGroups()) {
      return new Passage.Open();
    }
    var firewalls = input.ask(new Lookup.RecentFirewalls(fresh));
    var targets =
        new MemberChooser(input, placement, listener)
            .targets().stream().collect(groupingBy(MemberTarget::node));
    var lacking = new LinkedHashMap<Lack, Set<String>>();
    var seen = EnumSet.noneOf(Admits.class);
    var senders = new HashMap<List<Object>, List<Cidr>>();
    var judged = new HashMap<List<Object>, Admits>();
    for (var members : placement.members()) {
      for (var entry : members.all()) {
        var from =
            senders.computeIfAbsent(
                List.of(members.family(), entry.subnetId(), entry.homeSubnetId()),
                _ -> senders(listener, entry, members));
        for (var target : targets.getOrDefault(entry.node().name(), List.of())) {
          if (Addresses.familyOf(target.address()) == members.family()) {
            var lack = new Lack(keyOf.apply(target), from);
            var admits =
                entry.portsIn(firewalls.ports()).stream()
                    .map(
                        port ->
                            !port.secured()
                                ? Admits.ALL
                                : judged.computeIfAbsent(
                                    List.of(port.securityGroups(), lack),
                                    _ -> admits(firewalls, port, lack)))
                    .max(Comparator.naturalOrder())
                    .orElse(Admits.SOME);
            seen.add(admits);
            if (admits == Admits.NONE) {
              lacking.computeIfAbsent(lack, _ -> new TreeSet<>()).add(target.node());
            }
          }
        }
      }
    }
    if (lacking.isEmpty() || (oneWillDo && seen.size() > 1)) {
      return seen.equals(EnumSet.of(Admits.ALL)) ? new Passage.Open() : new Passage.Unknown();
    }
    var first = lacking.firstEntry();
    return new Passage.Closed(blocked(what, first.getKey(), first.getValue()));
  }

  private List<Cidr> senders(
      ListenerSpec listener, MemberAddresses.Entry entry, MemberAddresses members) {
    if (input.can(Feature.KEEPS_CLIENT_ADDRESS)) {
      return listener.sourceRanges().of(List.of(members.family()));
    }
    return input.can(Feature.SENDS_FROM_ITS_SUBNETS)
        ? new Senders(input, placement).to(entry, members)
        : List.of(Cidr.everything(members.family()));
  }

  private Admits admits(Firewalls firewalls, Port port, Lack lack) {
    if (lack.senders().isEmpty()) {
      return Admits.SOME;
    }
    // A group that the project cannot read may admit anything.

    boolean hidden = !firewalls.groups().keySet().containsAll(port.securityGroups());
    var family = lack.senders().getFirst().family();
    var rules =
        firewalls
            .groupsOn(port)
            .flatMap(group -> group.securityGroupRules().stream())
            .filter(
                rule ->
                    rule.family() == family
                        && rule.opens(
                            lack.key().transport(),
                            lack.isAllocated() ? lack.key().port() : USUAL_NODE_PORT))
            .toList();
    var ranges =
        Cidr.merged(
            rules.stream()
                .filter(
                    rule -> rule.remoteGroupId().isEmpty() && rule.remoteAddressGroupId().isEmpty())
                .map(SecurityGroup.Rule::source));
    if (lack.senders().stream().allMatch(sender -> sender.isWithin(ranges))) {
      return Admits.ALL;
    }
    boolean overlaps =
        lack.senders().stream()
            .anyMatch(
                sender -> sender.isWithin(ranges) || ranges.stream().anyMatch(sender::contains));
    return hidden || overlaps || rules.stream().anyMatch(this::mayNameASender)
        ? Admits.SOME
        : Admits.NONE;
  }

  /**
   * An amphora is in none of the project's groups but those of its VIP, and the Internet is in
   * none.
   */
  private boolean mayNameASender(SecurityGroup.Rule rule) {
    if (rule.remoteGroupId().isEmpty()) {
      return !rule.remoteAddressGroupId().isEmpty();
    }
    if (input.can(Feature.KEEPS_CLIENT_ADDRESS)) {
      return !input.vip().wantsFloatingIp();
    }
    return !input.can(Feature.SENDS_FROM_ITS_SUBNETS)
        || input
            .stayingLoadBalancer()
            .filter(root -> root.vipSgIds().contains(rule.remoteGroupId()))
            .isPresent();
  }

  private static Problem blocked(String what, Lack lack, Set<String> nodes) {
    var from = lack.senders().stream().map(Cidr::toString).toList();
    return new Problem(
        Reason.NODE_PORT_BLOCKED,
        "No security group of %s admits the %s %s from %s."
            .formatted(
                Phrases.atMost(NAMES_SHOWN, List.copyOf(nodes)),
                what,
                lack.isAllocated() ? lack.key() : lack.key().protocol() + " 30000 to 32767",
                Phrases.atMost(NAMES_SHOWN, from)),
        "Add that rule to the Nodes' group, or set manage-security-groups = true.");
  }
}
