package occm.octavia.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.octavia.desired.Backends;
import occm.octavia.desired.PoolSpec;
import occm.octavia.naming.Names;
import occm.octavia.observed.Addresses;
import occm.octavia.ownership.ListenerKey;
import occm.octavia.step.MemberSpec;
import occm.octavia.step.OctaviaStep;
import occm.octavia.step.Step;
import occm.openstack.octavia.Member;

/**
 * Plans a pool's members.
 *
 * @param serial whether the provider takes them only one at a time
 */
record MemberPlanner(Backends backends, String loadBalancerId, boolean serial) {
  private static final int NAMES_SHOWN = 5;

  List<MemberSpec> ofNewPool(PoolSpec pool) {
    return wanted(pool.nodePort(), pool.monitorPort(), List.of());
  }

  List<Step> plan(
      String poolId, ListenerKey socket, int nodePort, int monitorPort, List<Member> existing) {
    var wanted = wanted(nodePort, monitorPort, existing);
    var leaving = new LinkedHashMap<List<Object>, Member>();
    existing.forEach(
        member ->
            leaving.put(
                List.of(Addresses.canonical(member.address()), member.protocolPort()), member));
    var added = new ArrayList<MemberSpec>();
    var changed = new LinkedHashMap<String, MemberSpec>();
    for (var member : wanted) {
      var found = leaving.remove(List.<Object>of(member.address(), member.port()));
      if (found == null) {
        added.add(member);
      } else if (found.monitorPort() != member.monitorPort()
          || (!serial && !found.name().equals(member.name()))) {
        changed.put(found.id(), member);
      }
    }
    var steps = new ArrayList<Step>();
    if (serial) {
      added.forEach(
          member -> steps.add(new OctaviaStep.AddMember(loadBalancerId, poolId, socket, member)));
      changed.forEach(
          (id, member) ->
              steps.add(new OctaviaStep.SetMonitorPort(loadBalancerId, poolId, id, member)));
      leaving
          .values()
          .forEach(
              member ->
                  steps.add(
                      new OctaviaStep.RemoveMember(
                          loadBalancerId, poolId, socket, member.id(), member.name())));
      return steps;
    }
    var difference =
        Stream.of(
                listed("add", added.stream().map(MemberSpec::name).toList()),
                listed("update", changed.values().stream().map(MemberSpec::name).toList()),
                listed(
                    "remove",
                    leaving.values().stream()
                        .map(member -> member.name().isEmpty() ? member.address() : member.name())
                        .toList()))
            .filter(part -> !part.isEmpty())
            .collect(joining("; "));
    return difference.isEmpty()
        ? List.of()
        : List.of(new OctaviaStep.SetMembers(loadBalancerId, poolId, socket, wanted, difference));
  }

  private List<MemberSpec> wanted(int nodePort, int monitorPort, List<Member> existing) {
    if (nodePort == 0) {
      return List.of();
    }
    var byAddress = new HashMap<String, Member>();
    existing.forEach(member -> byAddress.put(Addresses.canonical(member.address()), member));
    return backends.all().stream()
        .map(
            backend -> {
              var node = backend.node().name();
              // A batch update resets what it omits, so a drained Node would get traffic again.
              var same =
                  Optional.ofNullable(byAddress.get(backend.address()))
                      .filter(member -> Names.isMemberOf(member.name(), node));
              return new MemberSpec(
                  serial ? Names.serialMember(node, backend.address(), nodePort) : node,
                  backend.address(),
                  nodePort,
                  backend.subnetId(),
                  monitorPort,
                  same.map(Member::monitorAddress).orElse(""),
                  same.map(Member::weight).orElse(1),
                  same.map(Member::backup).orElse(false),
                  same.map(Member::adminStateUp).orElse(true));
            })
        .toList();
  }

  private static String listed(String verb, List<String> names) {
    return names.isEmpty()
        ? ""
        : verb
            + " "
            + names.stream().limit(NAMES_SHOWN).collect(joining(", "))
            + (names.size() > NAMES_SHOWN
                ? " and %d more".formatted(names.size() - NAMES_SHOWN)
                : "");
  }
}
