package occm.octavia.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import occm.octavia.model.Addresses;
import occm.octavia.model.ListenerKey;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.ObservedPool;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.Phrases;
import occm.octavia.model.Ref;
import occm.octavia.ownership.Claim;
import occm.openstack.octavia.Member;

/** Plans a pool's members: in one batch, or one call each for a provider that needs that. */
record MemberPlanner(PlanInput input, Placement placement, Draft draft, Ref loadBalancer) {
  private static final int NAMES_SHOWN = 5;

  /**
   * Changes only which Nodes are members. An invalid setting may be the one that says how they are
   * probed, so that stays.
   */
  void followNodes(Claim claim) {
    for (var spec : input.spec().listeners()) {
      for (var listener : claim.listeners()) {
        var pool =
            ListenerKey.of(listener).equals(spec.key())
                ? claim.observed().poolOf(listener)
                : Optional.<ObservedPool>empty();
        if (pool.isPresent() && pool.get().pool().listeners().size() == 1) {
          var members = pool.get().members();
          int monitorPort =
              members.isEmpty()
                  ? new Fields(input).monitorPort(spec.pool())
                  : members.getFirst().monitorPort();
          plan(new Ref.Existing(pool.get().pool().id()), spec, monitorPort, members);
        }
      }
    }
  }

  void plan(Ref pool, ListenerSpec listener, int monitorPort, List<Member> existing) {
    boolean serial = input.settings().serial();
    var wanted =
        MemberSpec.all(input, placement, listener.pool().memberPort(), monitorPort, existing);
    var removed = new LinkedHashMap<List<Object>, Member>();
    for (var member : existing) {
      removed.put(List.of(Addresses.canonical(member.address()), member.protocolPort()), member);
    }
    var added = new ArrayList<MemberSpec>();
    var changed = new LinkedHashMap<String, MemberSpec>();
    for (var member : wanted) {
      var found = removed.remove(List.<Object>of(member.address(), member.port()));
      if (found == null) {
        added.add(member);
      } else if (found.monitorPort() != member.monitorPort()
          || (!serial && !found.name().equals(member.name()))) {
        changed.put(found.id(), member);
      }
    }
    if (serial) {
      planOneByOne(pool, listener.key(), added, changed, removed.values());
      return;
    }
    var difference = new StringJoiner("; ");
    describe(difference, "add", added.stream().map(MemberSpec::name));
    describe(difference, "update", changed.values().stream().map(MemberSpec::name));
    describe(
        difference,
        "remove",
        removed.values().stream().map(old -> old.name().isEmpty() ? old.address() : old.name()));
    if (difference.length() > 0) {
      var text = "set members of %s: %s".formatted(listener.key(), difference);
      var bodies = wanted.stream().map(MemberSpec::body).toList();
      draft.add(new OctaviaAction.SetMembers(loadBalancer, pool, text, bodies));
    }
  }

  private void planOneByOne(
      Ref pool,
      ListenerKey key,
      List<MemberSpec> added,
      Map<String, MemberSpec> changed,
      Collection<Member> removed) {
    for (var member : added) {
      var text = "add member %s to %s".formatted(member, key);
      draft.add(new OctaviaAction.AddMember(loadBalancer, pool, text, member.body()));
    }
    changed.forEach(
        (id, member) -> {
          int port = member.monitorPort() == 0 ? member.port() : member.monitorPort();
          var text = "probe member %s on port %d".formatted(member, port);
          draft.add(
              new OctaviaAction.UpdateMember(
                  loadBalancer, pool, text, id, member.monitorPortField()));
        });
    for (var member : removed) {
      var text = "remove member %s from %s".formatted(member.name(), key);
      draft.add(new OctaviaAction.RemoveMember(loadBalancer, pool, text, member.id()));
    }
  }

  private static void describe(StringJoiner difference, String verb, Stream<String> names) {
    var all = names.toList();
    if (!all.isEmpty()) {
      difference.add(verb + " " + Phrases.atMost(NAMES_SHOWN, all));
    }
  }
}
