package occm.octavia.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.MemberState;
import occm.octavia.model.Names;
import occm.openstack.octavia.Member;

/** Chooses the members of one pool, and which of them are drained. */
record MemberChooser(PlanInput input, Placement placement, ListenerSpec listener) {
  private record Candidate(String name, MemberTarget target, String subnetId, MemberState state) {
    String address() {
      return target.address();
    }

    int port() {
      return target.port();
    }
  }

  int count() {
    return choose(0, List.of()).size();
  }

  /** {@code existing} are the pool's members, and those of a pool that it replaces. */
  List<MemberSpec> choose(int monitorPort, List<Member> existing) {
    var byAddress = new HashMap<String, Member>();
    existing.forEach(member -> byAddress.put(Addresses.canonical(member.address()), member));
    boolean drains =
        input.settings().drainMembers() && input.can(Feature.WEIGHTS) && input.hasTags();
    var members = new ArrayList<MemberSpec>();
    for (var family : placement.members()) {
      var candidates = candidates(family, byAddress);
      Function<Candidate, Optional<Member>> previous =
          one ->
              Optional.ofNullable(byAddress.get(one.address()))
                  .filter(member -> Names.isMemberOf(member.name(), one.name()));
      var fittest =
          candidates.stream()
              .filter(
                  one ->
                      previous
                          .apply(one)
                          .map(
                              member -> member.adminStateUp() && MemberWeight.operators(member) > 0)
                          .orElse(true))
              .map(Candidate::state)
              .min(Comparator.naturalOrder())
              .orElse(MemberState.STOPPING);
      for (var one : candidates) {
        var before = previous.apply(one);
        boolean drained = one.state().compareTo(fittest) > 0;
        // Only one that may still have connections is worth keeping without traffic.
        if ((drained || one.state() == MemberState.STOPPING) && !(drains && before.isPresent())) {
          continue;
        }
        var name =
            input.settings().serial()
                ? Names.serialMember(one.name(), one.address(), one.port())
                : one.name();
        var tags =
            Optional.ofNullable(byAddress.get(one.address())).map(Member::tags).orElse(List.of());
        members.add(
            new MemberSpec(
                name,
                one.address(),
                one.port(),
                one.subnetId(),
                monitorPort,
                MemberWeight.of(before, tags, drained),
                before));
      }
    }
    return members;
  }

  /** Also those that are draining, since they take traffic again if no other is left. */
  List<MemberTarget> targets() {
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
    if (pool.pods().isPresent()) {
      return pool.pods().get().stream()
          .filter(pod -> Addresses.familyOf(pod.address()) == family.family())
          .map(
              pod ->
                  new Candidate(
                      pod.name(),
                      MemberTarget.of(pod),
                      Optional.ofNullable(byAddress.get(pod.address()))
                          .map(Member::subnetId)
                          .orElse(family.subnet().id()),
                      pod.state()))
          .toList();
    }
    var draining = input.spec().members().draining();
    return family.all().stream()
        .filter(
            entry ->
                pool.memberPort() != 0
                    && pool.onlyOn().map(names -> names.contains(entry.node().name())).orElse(true))
        .map(
            entry ->
                new Candidate(
                    entry.node().name(),
                    new MemberTarget(entry.node().name(), entry.address(), pool.memberPort()),
                    entry.subnetId(),
                    draining.contains(entry.node().name())
                        ? MemberState.DRAINING
                        : MemberState.SERVING))
        .toList();
  }
}
