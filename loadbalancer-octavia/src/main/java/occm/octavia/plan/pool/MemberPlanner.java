package occm.octavia.plan.pool;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.Phrases;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.OctaviaAction.SetMembers.Scope;
import occm.octavia.model.step.Ref;
import occm.octavia.plan.draft.BodySize;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.MemberTarget;
import occm.octavia.plan.placement.Placement;
import occm.openstack.octavia.Member;
import org.jspecify.annotations.Nullable;

/** Plans a pool's members: one batch, several if too large, or in serial mode one call each. */
record MemberPlanner(PlanInput input, Placement placement, Ref loadBalancer) {
  private static final int NAMES_SHOWN = 5;
  private static final int MOST_SINGLE_REMOVALS = 10;

  /** How a pool's members differ from the wanted members. */
  private record Difference(
      List<MemberSpec> wanted,
      List<MemberSpec> added,
      Map<Member, MemberSpec> changed,
      Collection<Member> removed) {
    boolean isEmpty() {
      return added.isEmpty() && onlyAdds();
    }

    boolean onlyAdds() {
      return changed.isEmpty() && removed.isEmpty();
    }
  }

  /** {@code previous} supplies operators' edits. {@code repair} resends members in ERROR. */
  List<Action> plan(
      Ref pool,
      ListenerSpec listener,
      int monitorPort,
      List<Member> existing,
      List<Member> previous,
      boolean repair) {
    var key = listener.key();
    var difference = compare(listener, monitorPort, existing, previous, repair);
    if (difference.isEmpty()) {
      return List.of();
    }
    var actions = new ArrayList<Action>();
    // Octavia rewrites every member that a batch names, which is slow in a large pool.
    boolean onlyNew =
        input.can(Feature.ADDITIVE_MEMBERS) && !existing.isEmpty() && difference.onlyAdds();
    var batch = batchOf(onlyNew ? difference.added() : difference.wanted(), difference);
    if (input.settings().serial()) {
      for (var member : difference.added()) {
        actions.add(
            new OctaviaAction.AddMember(
                loadBalancer, pool, "add member %s to %s".formatted(member, key), member.body()));
      }
      difference.changed().forEach((old, member) -> actions.add(update(pool, old.id(), member)));
    } else if (batch.isPresent()) {
      return List.of(
          new OctaviaAction.SetMembers(
              loadBalancer,
              pool,
              "set members of %s: %s".formatted(key, describe(difference)),
              batch.get(),
              onlyNew ? Scope.NEW : Scope.ALL));
    } else {
      var sent = Stream.concat(difference.added().stream(), difference.changed().values().stream());
      for (var part : BodySize.split(sent.toList(), MemberSpec::body)) {
        var names = Phrases.atMost(NAMES_SHOWN, part.stream().map(MemberSpec::name).toList());
        actions.add(
            new OctaviaAction.SetMembers(
                loadBalancer,
                pool,
                "add or update members of %s: %s".formatted(key, names),
                part.stream().map(MemberSpec::body).toList(),
                difference.changed().isEmpty() ? Scope.NEW : Scope.NEW_OR_CHANGED));
      }
    }
    // Removals come last, so that the pool is never emptier than it was or should be.
    for (var member : difference.removed()) {
      var text = "remove member %s from %s".formatted(member.name(), key);
      actions.add(new OctaviaAction.RemoveMember(loadBalancer, pool, text, member));
    }
    return actions;
  }

  /** Whether the pool can serve as it is. */
  boolean keepsAny(ListenerSpec listener, ObservedPool existing) {
    var removed = compare(listener, 0, existing.members(), List.of(), false).removed();
    return removed.size() < existing.members().size();
  }

  boolean differ(ListenerSpec listener, int monitorPort, ObservedPool existing) {
    return !compare(listener, monitorPort, existing.members(), List.of(), true).isEmpty();
  }

  /** Removing several members takes a full batch. If that is too large, a new pool is faster. */
  boolean wouldTakeTooManyCalls(ListenerSpec listener, List<Member> existing) {
    if (input.settings().serial() || existing.size() <= MOST_SINGLE_REMOVALS) {
      return false;
    }
    var difference =
        compare(listener, existing.getFirst().monitorPort(), existing, List.of(), false);
    return difference.removed().size() > MOST_SINGLE_REMOVALS
        && batchOf(difference.wanted(), difference).isEmpty();
  }

  private Difference compare(
      ListenerSpec listener,
      int monitorPort,
      List<Member> existing,
      List<Member> previous,
      boolean repair) {
    var known = new ArrayList<>(previous);
    known.addAll(existing);
    var wanted = new MemberChooser(input, placement, listener).choose(monitorPort, known);
    var removed = LinkedHashMap.<MemberTarget, Member>newLinkedHashMap(existing.size());
    for (var member : existing) {
      // On ovn the load balancer is ACTIVE again before a removed member has gone.
      if (!member.isBeingDeleted()) {
        removed.put(MemberTarget.of(member), member);
      }
    }
    var added = new ArrayList<MemberSpec>();
    var changed = new LinkedHashMap<Member, MemberSpec>();
    for (var member : wanted) {
      var found = removed.remove(member.target());
      if (found == null) {
        added.add(member);
      } else if (found.monitorPort() != member.monitorPort()
          || member.weight().differsFrom(found)
          || (!input.settings().serial() && !found.name().equals(member.name()))
          || (repair && found.isInError())) {
        changed.put(found, member);
      }
    }
    return new Difference(wanted, added, changed, removed.values());
  }

  /** Empty if even the short form is too large. Octavia without additive batches has no limit. */
  private Optional<List<Map<String, @Nullable Object>>> batchOf(
      List<MemberSpec> members, Difference difference) {
    var bodies = members.stream().map(MemberSpec::body).toList();
    if (!input.can(Feature.ADDITIVE_MEMBERS) || BodySize.fits(bodies)) {
      return Optional.of(bodies);
    }
    var written = new HashSet<>(difference.added());
    written.addAll(difference.changed().values());
    boolean withSubnet = !input.can(Feature.KEEPS_MEMBER_SUBNETS);
    return Optional.of(
            members.stream()
                .map(one -> written.contains(one) ? one.body() : one.shortBody(withSubnet))
                .toList())
        .filter(BodySize::fits);
  }

  private Action update(Ref pool, String id, MemberSpec member) {
    int port = member.monitorPort() == 0 ? member.target().port() : member.monitorPort();
    var text =
        "probe member %s on port %d".formatted(member, port)
            + (member.isReweighted() ? ", with the weight " + member.weight().weight() : "");
    return new OctaviaAction.UpdateMember(loadBalancer, pool, text, id, member.editableFields());
  }

  private static String describe(Difference difference) {
    var names = new LinkedHashMap<String, List<String>>();
    names.put("add", difference.added().stream().map(MemberSpec::name).toList());
    for (var member : difference.changed().values()) {
      var verb =
          !member.isReweighted() ? "update" : member.weight().weight() == 0 ? "drain" : "restore";
      names.computeIfAbsent(verb, _ -> new ArrayList<>()).add(member.name());
    }
    names.put(
        "remove",
        difference.removed().stream()
            .map(old -> old.name().isEmpty() ? old.address() : old.name())
            .toList());
    names.values().removeIf(List::isEmpty);
    return names.entrySet().stream()
        .map(part -> part.getKey() + " " + Phrases.atMost(NAMES_SHOWN, part.getValue()))
        .collect(joining("; "));
  }
}
