package occm.octavia.plan.pool;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities.Feature;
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
  private record Candidate(String name, MemberTarget target, String subnetId, MemberState state) {
    String address() {
      return target.address();
    }

    int port() {
      return target.port();
    }
  }

  public int count() {
    return choose(0, List.of()).size();
  }

  /** {@code existing} are the pool's members, and those of a pool that it replaces. */
  public List<MemberSpec> choose(int monitorPort, List<Member> existing) {
    var byAddress = new HashMap<String, Member>();
    var byTarget = new HashMap<List<Object>, Member>();
    for (var member : existing) {
      byAddress.put(Addresses.canonical(member.address()), member);
      byTarget.put(targetOf(member), member);
    }
    // A Node keeps the operator's edits to its member when the node port changes.
    Function<Candidate, Optional<Member>> atTarget =
        one ->
            Optional.ofNullable(
                byTarget.getOrDefault(
                    List.<Object>of(one.address(), one.port()), byAddress.get(one.address())));
    boolean drains =
        input.settings().drainMembers() && input.can(Feature.WEIGHTS) && input.hasTags();
    var members =
        new ArrayList<>(lastServing(existing).stream().map(MemberSpec::unchanged).toList());
    for (var family : placement.members()) {
      var candidates = candidates(family, byAddress);
      Function<Candidate, Optional<Member>> previous =
          one -> atTarget.apply(one).filter(member -> Names.isMemberOf(member.name(), one.name()));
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
        // A member is kept without traffic only if it may still have connections.
        if ((drained || one.state() == MemberState.STOPPING) && !(drains && before.isPresent())) {
          continue;
        }
        var name =
            input.settings().serial()
                ? Names.serialMember(one.name(), one.address(), one.port())
                : one.name();
        var tags = atTarget.apply(one).map(Member::tags).orElse(List.of());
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

  /** The members that stay, since they still serve and the spec would leave the pool empty. */
  List<Member> lastServing(List<Member> existing) {
    if (existing.isEmpty()
        || placement.members().stream().anyMatch(family -> !listed(family, Map.of()).isEmpty())) {
      return List.of();
    }
    var pool = listener.pool();
    var alive = new HashSet<List<Object>>();
    pool.unselectedPods().forEach(pod -> alive.add(List.of(pod.address(), pod.port())));
    input.request().cluster().servers().stream()
        .flatMap(
            node -> Stream.of(IpFamily.values()).flatMap(family -> node.addresses(family).stream()))
        .forEach(address -> alive.add(List.of(address, pool.memberPort())));
    return existing.stream().filter(member -> alive.remove(targetOf(member))).toList();
  }

  public static List<Object> targetOf(Member member) {
    return List.of(Addresses.canonical(member.address()), member.protocolPort());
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
