package occm.octavia.plan.pool;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.spec.Endpoint;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.MemberState;
import occm.octavia.model.stored.Names;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.MemberAddresses;
import occm.octavia.plan.placement.MemberTarget;
import occm.octavia.plan.placement.Placement;
import occm.openstack.octavia.Member;

/** Chooses the members of one pool, and which of them are drained. */
public record MemberChooser(PlanInput input, Placement placement, ListenerSpec listener) {
  private record Candidate(String name, MemberTarget target, String subnetId, MemberState state) {}

  public int count() {
    return choose(0, List.of()).size();
  }

  /** {@code existing} are the pool's members, and those of a pool that it replaces. */
  public List<MemberSpec> choose(int monitorPort, List<Member> existing) {
    var byAddress = new HashMap<String, Member>();
    var byTarget = new HashMap<MemberTarget, Member>();
    for (var member : existing) {
      var target = MemberTarget.of(member);
      byAddress.put(target.address(), member);
      byTarget.put(target, member);
    }
    // A Node keeps the operator's edits to its member when the node port changes.
    Function<MemberTarget, Optional<Member>> at =
        one ->
            Optional.ofNullable(
                byTarget.getOrDefault(one.anywhere(), byAddress.get(one.address())));
    Function<Candidate, Optional<Member>> previous =
        one -> at.apply(one.target()).filter(old -> Names.isMemberOf(old.name(), one.name()));
    boolean drains =
        input.settings().drainMembers() && input.can(Feature.WEIGHTS) && input.hasTags();
    var members =
        new ArrayList<>(lastServing(existing).stream().map(MemberSpec::unchanged).toList());
    for (var family : placement.members()) {
      var candidates = candidates(family, byAddress);
      var usable =
          candidates.stream()
              .filter(one -> previous.apply(one).map(MemberChooser::isEnabled).orElse(true));
      var fittest =
          usable.map(Candidate::state).min(Comparator.naturalOrder()).orElse(MemberState.STOPPING);
      for (var one : candidates) {
        var before = previous.apply(one);
        boolean drained = one.state().compareTo(fittest) > 0;
        // A member is kept without traffic only if it may still have connections.
        if ((drained || one.state() == MemberState.STOPPING) && !(drains && before.isPresent())) {
          continue;
        }
        var target = one.target().anywhere();
        var name =
            input.settings().serial()
                ? Names.serialMember(one.name(), target.address(), target.port())
                : one.name();
        var weight =
            MemberWeight.of(before, at.apply(target).map(Member::tags).orElse(List.of()), drained);
        members.add(new MemberSpec(name, target, one.subnetId(), monitorPort, weight, before));
      }
    }
    return members;
  }

  private static boolean isEnabled(Member member) {
    return member.adminStateUp() && MemberWeight.operators(member) > 0;
  }

  /** The members that stay, since they still serve and the spec would leave the pool empty. */
  List<Member> lastServing(List<Member> existing) {
    if (existing.isEmpty()
        || placement.members().stream().anyMatch(family -> !listed(family, Map.of()).isEmpty())) {
      return List.of();
    }
    var pool = listener.pool();
    var alive = new HashSet<MemberTarget>();
    pool.unselectedPods().forEach(pod -> alive.add(MemberTarget.of(pod).anywhere()));
    input.nodes().stream()
        .flatMap(Endpoint::addresses)
        .forEach(address -> alive.add(MemberTarget.at(address, pool.memberPort())));
    return existing.stream().filter(member -> alive.remove(MemberTarget.of(member))).toList();
  }

  /** Includes draining members, since they take traffic again if no other member is left. */
  public List<MemberTarget> targets() {
    return placement.members().stream()
        .flatMap(family -> candidates(family, Map.of()).stream())
        .map(Candidate::target)
        .toList();
  }

  private List<Candidate> candidates(MemberAddresses family, Map<String, Member> byAddress) {
    return input.memberFamilies(listener.key()).contains(family.family())
        ? listed(family, byAddress).stream()
            .filter(one -> !placement.withholds(one.target()))
            .toList()
        : List.of();
  }

  private List<Candidate> listed(MemberAddresses family, Map<String, Member> byAddress) {
    var pool = listener.pool();
    var all = new ArrayList<Candidate>();
    var stranded = MemberAddresses.strandedIn(input);
    for (var pod : pool.pods().orElse(List.of())) {
      if (Addresses.familyOf(pod.address()) == family.family()) {
        var old = byAddress.get(pod.address());
        var subnetId = old == null || stranded.test(old) ? family.subnet().id() : old.subnetId();
        all.add(new Candidate(pod.name(), MemberTarget.of(pod), subnetId, pod.state()));
      }
    }
    boolean toNodes = pool.pods().isEmpty() && pool.memberPort() != 0;
    for (var entry : toNodes ? family.all() : List.<MemberAddresses.Entry>of()) {
      var node = entry.node().name();
      if (pool.onlyOn().map(names -> names.contains(node)).orElse(true)) {
        var state = input.members().unfit().getOrDefault(node, MemberState.SERVING);
        var target = new MemberTarget(node, entry.address(), pool.memberPort());
        all.add(new Candidate(node, target, entry.subnetId(), state));
      }
    }
    return all;
  }
}
