package occm.octavia.plan.pool;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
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
    var known = new MemberIndex(existing);
    boolean drains =
        input.settings().drainMembers() && input.can(Feature.WEIGHTS) && input.hasTags();
    var members =
        new ArrayList<>(lastServing(existing).stream().map(MemberSpec::unchanged).toList());
    for (var family : placement.members()) {
      var candidates = candidates(family, known);
      var fittest = MemberState.STOPPING;
      for (var one : candidates) {
        if (one.state().compareTo(fittest) < 0
            && known.of(one.name(), one.target()).map(MemberChooser::isEnabled).orElse(true)) {
          fittest = one.state();
        }
      }
      for (var one : candidates) {
        var before = known.of(one.name(), one.target());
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
        var there = before.isPresent() ? before : known.at(target);
        var weight =
            MemberWeight.of(before, there.isPresent() ? there.get().tags() : List.of(), drained);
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
        || placement.members().stream()
            .anyMatch(family -> listed(family, MemberIndex.NONE).findAny().isPresent())) {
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
        .flatMap(family -> candidates(family, MemberIndex.NONE).stream())
        .map(Candidate::target)
        .toList();
  }

  private List<Candidate> candidates(MemberAddresses family, MemberIndex known) {
    return input.memberFamilies(listener.key()).contains(family.family())
        ? listed(family, known).filter(one -> !placement.withholds(one.target())).toList()
        : List.of();
  }

  private Stream<Candidate> listed(MemberAddresses family, MemberIndex known) {
    var pool = listener.pool();
    if (pool.pods().isPresent()) {
      var stranded = MemberAddresses.strandedIn(input);
      return pool.pods().get().stream()
          .filter(pod -> Addresses.familyOf(pod.address()) == family.family())
          .map(
              pod -> {
                var old = known.lastAt(pod.address()).filter(stranded.negate());
                var subnetId = old.map(Member::subnetId).orElse(family.subnet().id());
                return new Candidate(pod.name(), MemberTarget.of(pod), subnetId, pod.state());
              });
    }
    var unfit = input.members().unfit();
    var onlyOn = pool.onlyOn();
    return family.all().stream()
        .filter(
            entry ->
                pool.memberPort() != 0
                    && (onlyOn.isEmpty() || onlyOn.get().contains(entry.node().name())))
        .map(
            entry -> {
              var node = entry.node().name();
              var target = new MemberTarget(node, entry.address(), pool.memberPort());
              return new Candidate(
                  node, target, entry.subnetId(), unfit.getOrDefault(node, MemberState.SERVING));
            });
  }
}
