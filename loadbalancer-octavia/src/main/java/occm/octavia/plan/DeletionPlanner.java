package occm.octavia.plan;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.octavia.naming.Names;
import occm.octavia.naming.Tags;
import occm.octavia.observed.ObservedPool;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Evidence;
import occm.octavia.step.FloatingIpStep;
import occm.octavia.step.OctaviaStep;
import occm.octavia.step.Step.Impact;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Octavia.Kind;

/** Plans a Service's departure from a load balancer, which goes too if nobody else needs it. */
record DeletionPlanner(PlanInput situation, Draft draft) {
  boolean isInvolved(Claim claim) {
    var subject = situation.subject();
    return switch (claim.role()) {
      case FOREIGN -> false;
      case HOST ->
          claim.otherUsers().isEmpty()
              || hasTraces(claim)
              || !claim.loadBalancer().tags().contains(situation.names().clusterTag());
      case GUEST ->
          !claim.listeners().isEmpty()
              || (claim.namesakeListeners().isEmpty()
                  && (subject.pointsAt(claim.id())
                      || subject.isBoundTo(claim.id())
                      || claim.loadBalancer().tags().contains(situation.names().clusterTag()))
                  && hasTraces(claim));
    };
  }

  void plan(Claim claim) {
    var root = claim.loadBalancer();
    boolean goes = isUnused(claim) && (claim.isOwner() || isOrphanedHere(claim));
    var floating =
        situation
            .observed()
            .floatingIpOn(root)
            .filter(
                ip ->
                    claim.isOwner()
                        ? situation.ownership().owns(ip, root.vipPortId())
                        : goes && isOwners(ip, root));
    if (claim.isOwner() && !goes) {
      floating.ifPresent(this::bequeath);
    }
    if (!isInvolved(claim) && !(goes && claim.isOwner())) {
      return;
    }
    if (root.isPending()) {
      draft.pending = Optional.of(root);
    } else if (goes) {
      // The status may be the only proof for both, and proves the load balancer only through the
      // floating IP. Any other floating IP could not be found again, and so goes first.
      var last =
          floating.filter(
              ip ->
                  claim.isOwner()
                      && !claim.evidence().equals(Optional.of(Evidence.SERVICE_UID))
                      && situation.subject().statusHolds(ip.floatingIpAddress())
                      && !situation.ownership().isToBeKept(ip));
      floating.filter(_ -> last.isEmpty()).ifPresent(ip -> dispose(ip, false));
      delete(claim);
      last.ifPresent(ip -> dispose(ip, true));
    } else if (root.isActive()) {
      leave(claim);
    } else {
      draft.errors.add(Problems.inError(root, false));
    }
  }

  /** Deletes a floating IP that is the Service's, or marks it as kept. */
  void dispose(FloatingIp ip, boolean last) {
    if (!situation.ownership().isToBeKept(ip)) {
      draft.steps.add(new FloatingIpStep.Release(ip, last));
    } else if (situation.observed().taggableFloatingIps() && !ip.tags().contains(Tags.KEEP)) {
      draft.steps.add(
          new FloatingIpStep.Retag(ip, Tags.edit(ip.tags(), _ -> false, List.of(Tags.KEEP))));
    }
  }

  /** The tags are all that will tell the guests what became of it, once the owner has gone. */
  private void bequeath(FloatingIp ip) {
    if (situation.ownership().isToBeKept(ip)) {
      dispose(ip, false);
    } else if (situation.observed().taggableFloatingIps()
        && !ip.tags().contains(situation.names().clusterTag())) {
      draft.steps.add(
          new FloatingIpStep.Retag(
              ip, Tags.edit(ip.tags(), Tags::isStamp, situation.names().stamps())));
    }
  }

  private void delete(Claim claim) {
    var root = claim.loadBalancer();
    // Octavia takes no change to the children of one in ERROR.
    boolean cascade = situation.subject().clusterSettings().cascade() || !root.isActive();
    if (!cascade) {
      stampIfProofWouldGo(claim);
      for (var pool : claim.observed().pools()) {
        pool.monitor()
            .ifPresent(
                monitor ->
                    draft.steps.add(
                        new OctaviaStep.Delete(
                            root.id(), Kind.MONITOR, monitor.id(), monitor.name(), Impact.NONE)));
        deletePool(root, pool);
      }
      claim
          .observed()
          .listeners()
          .forEach(
              listener ->
                  draft.steps.add(
                      new OctaviaStep.Delete(
                          root.id(),
                          Kind.LISTENER,
                          listener.id(),
                          listener.name(),
                          Impact.INTERRUPTS_TRAFFIC)));
    }
    draft.steps.add(
        new OctaviaStep.DeleteLoadBalancer(root.id(), cascade, false, Impact.INTERRUPTS_TRAFFIC));
  }

  /** The members that are about to go may be all that shows whose the load balancer is. */
  private void stampIfProofWouldGo(Claim claim) {
    var root = claim.loadBalancer();
    if (situation.hasTags()
        && claim.isOwner()
        && !claim.members().isEmpty()
        && !Tags.isStamped(root.tags())
        && !situation.ownership().statusHoldsAddressOf(root)) {
      retag(root, Tags.edit(root.tags(), _ -> false, situation.names().stamps()));
    }
  }

  /** An owner leaves the cluster's tag, by which the last guest knows that it may clear up. */
  private void leave(Claim claim) {
    var root = claim.loadBalancer();
    claim
        .listeners()
        .forEach(listener -> draft.steps.addAll(ListenerPlanner.dismantle(claim, listener)));
    claim.strayPools().forEach(pool -> deletePool(root, pool));
    var tags =
        Tags.edit(
            root.tags(),
            tag -> claim.ownNames().contains(tag) || (claim.isOwner() && Tags.isStamp(tag)),
            claim.isOwner() ? List.of(situation.names().clusterTag()) : List.of());
    retag(root, tags);
  }

  private void retag(LoadBalancer root, List<String> tags) {
    new Changes()
        .of("tags", root.tags(), tags)
        .asUpdate(root.id(), Kind.LOAD_BALANCER, root.id(), root.id())
        .ifPresent(draft.steps::add);
  }

  private void deletePool(LoadBalancer root, ObservedPool pool) {
    draft.steps.add(
        new OctaviaStep.Delete(
            root.id(), Kind.POOL, pool.pool().id(), pool.pool().name(), Impact.INTERRUPTS_TRAFFIC));
  }

  private boolean hasTraces(Claim claim) {
    var tags = claim.loadBalancer().tags();
    return !claim.listeners().isEmpty()
        || !claim.strayPools().isEmpty()
        || !Collections.disjoint(tags, claim.ownNames())
        || tags.contains(situation.names().serviceTag());
  }

  /** Nobody can leave one in ERROR, so Services that all want to must not wait for each other. */
  private boolean isUnused(Claim claim) {
    return claim.otherUsers().isEmpty()
        || (claim.loadBalancer().isInError() && leavers().containsAll(claim.otherUsers()));
  }

  private Set<String> leavers() {
    var names = situation.names();
    return situation
        .subject()
        .otherServices()
        .filter(other -> other.hasFinalizer() && !other.wantsLoadBalancer())
        .map(
            other ->
                new Names(names.clusterName(), names.clusterId(), other.name(), other.uid())
                    .loadBalancer())
        .collect(toSet());
  }

  /** Made by this cluster's controller, for a Service that has since left it. */
  private boolean isOrphanedHere(Claim claim) {
    var root = claim.loadBalancer();
    var names = situation.names();
    boolean madeHere =
        Tags.isStamped(root.tags())
            ? root.tags().contains(names.clusterTag())
            : root.name().startsWith(names.clusterPrefix());
    return madeHere
        && claim.otherListeners().isEmpty()
        && root.tags().stream().noneMatch(tag -> tag.startsWith(Tags.SERVICE_PREFIX));
  }

  private static boolean isOwners(FloatingIp ip, LoadBalancer root) {
    return ip.description().equals(Names.floatingIpDescriptionOf(root.description()));
  }
}
