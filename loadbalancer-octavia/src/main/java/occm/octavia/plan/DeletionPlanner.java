package occm.octavia.plan;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.octavia.model.Action;
import occm.octavia.model.Action.Impact;
import occm.octavia.model.Cluster;
import occm.octavia.model.FloatingIpAction;
import occm.octavia.model.Names;
import occm.octavia.model.ObservedPool;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.Request;
import occm.octavia.model.SecurityGroupAction;
import occm.octavia.model.StateAnnotation;
import occm.octavia.model.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Evidence;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Octavia.Kind;

/** Plans an owner's departure from a load balancer, which is deleted too if nobody else uses it. */
record DeletionPlanner(PlanInput input, Draft draft) {
  /**
   * Removes all that is the owner's. Each kind of resource is found on its own, whatever has
   * already gone.
   */
  void planAll() {
    planFormerGroups();
    input.claims().all().forEach(this::plan);
    input.unusedFloatingIps().forEach(ip -> releaseOrKeep(ip, draft::add));
    for (var group : input.observed().groups()) {
      draft.addAfter(SecurityGroupAction.class, new SecurityGroupAction.DeleteGroup(group));
    }
    if (draft.isClear() && input.request().goal() != Request.Goal.DELETE) {
      Stream.of(StateAnnotation.values()).forEach(name -> draft.annotations.put(name, ""));
      // A guest's load-balancer-id is the user's own setting.
      if (input.claims().target().filter(Claim::isGuest).isPresent()) {
        draft.annotations.remove(StateAnnotation.LOAD_BALANCER_ID);
      }
    }
  }

  /**
   * Leaves twins, and the load balancer that the owner has moved from, once the new address is
   * published.
   */
  void planSuperseded() {
    for (var old : input.claims().others()) {
      if (!isInvolved(old)) {
        continue;
      }
      boolean proved =
          input.saved().isBoundTo(old.id())
              || old.isProvedBy(Evidence.SERVICE_UID, Evidence.ADOPTED, Evidence.BOUND);
      boolean mayServe =
          old.isHost()
              ? input.observed().floatingIpOn(old.loadBalancer()).isPresent()
              : !old.listeners().isEmpty();
      if (!proved && mayServe) {
        // It may have been made for an earlier Service of this name, and clients may still use it.
        draft.warnings.add(Problems.leftOver(old.loadBalancer()));
      } else if (input.ownership().statusHoldsAddressOf(old.loadBalancer())) {
        draft.awaitsPublication = true;
      } else {
        plan(old);
      }
    }
  }

  /**
   * They go before the load balancer or its tags, which may be the only proof that they are ours.
   */
  void planFormerGroups() {
    for (var group : input.ownership().formerGroups(input.claims())) {
      draft.addAfter(SecurityGroupAction.class, new SecurityGroupAction.DeleteGroup(group));
    }
  }

  /** Whether the owner still has something to remove from this load balancer. */
  boolean isInvolved(Claim claim) {
    boolean hasClusterTag = claim.loadBalancer().tags().contains(input.names().clusterTag());
    boolean linked =
        input.spec().target().pointsAt(claim.id())
            || input.saved().isBoundTo(claim.id())
            || hasClusterTag;
    return switch (claim.role()) {
      case FOREIGN -> false;
      case HOST -> claim.otherUsers().isEmpty() || hasTraces(claim) || !hasClusterTag;
      case GUEST ->
          !claim.listeners().isEmpty()
              || (claim.namesakeListeners().isEmpty() && linked && hasTraces(claim));
    };
  }

  /**
   * Deletes a floating IP of the owner's through {@code add}, unless it is to be kept, or another
   * Service asks for it and so gets it.
   */
  void releaseOrKeep(FloatingIp ip, Consumer<Action> add) {
    boolean keep = input.ownership().isToBeKept(ip);
    var requester = input.requesterOf(ip);
    if (!keep && requester.isPresent()) {
      new TagEditor(input)
          .retag(draft, ip, input.names().of(requester.get()).withOwnershipTags(ip.tags()));
    } else if (!keep) {
      add.accept(new FloatingIpAction.Release(ip));
    } else if (!ip.tags().contains(Tags.KEEP)) {
      new TagEditor(input).retag(draft, ip, Tags.add(ip.tags(), List.of(Tags.KEEP)));
    }
  }

  private void plan(Claim claim) {
    var protection = new ProtectionPlanner(input, draft, claim);
    if (protection.applies()) {
      protection.plan();
      return;
    }
    var root = claim.loadBalancer();
    boolean goes = isUnused(claim) && (claim.isHost() || hasLostItsHost(claim));
    var floating =
        input
            .observed()
            .floatingIpOn(root)
            .filter(
                ip ->
                    claim.isHost()
                        ? input.ownership().owns(ip, root.vipPortId())
                        : goes && wasMadeFor(root, ip));
    if (claim.isHost() && !goes) {
      floating.ifPresent(this::leaveToGuests);
    }
    if (!isInvolved(claim) && !(goes && claim.isHost())) {
      return;
    }
    if (root.isPending()) {
      draft.pending = Optional.of(root);
    } else if (goes) {
      // The floating IP goes first, since it is found through the VIP. But where the published
      // floating IP is the only proof that the load balancer is ours, it must go last.
      var last = floating.filter(ip -> isOnlyProof(ip, claim));
      floating.filter(_ -> last.isEmpty()).ifPresent(ip -> releaseOrKeep(ip, draft::add));
      delete(claim);
      last.ifPresent(ip -> releaseOrKeep(ip, draft::addAfterAll));
    } else if (root.isActive()) {
      leave(claim);
    } else {
      draft.errors.add(Problems.inError(root, false));
    }
  }

  private boolean isOnlyProof(FloatingIp ip, Claim claim) {
    return claim.isHost()
        && !claim.isProvedBy(Evidence.SERVICE_UID)
        && input.saved().statusHolds(ip.floatingIpAddress())
        && !input.ownership().isToBeKept(ip)
        && input.requesterOf(ip).isEmpty();
  }

  /**
   * Once the host has gone, only its tags tell the last guest whether to delete the floating IP.
   */
  private void leaveToGuests(FloatingIp ip) {
    if (input.ownership().isToBeKept(ip)) {
      releaseOrKeep(ip, draft::add);
    } else if (!ip.tags().contains(input.names().clusterTag())
        || ip.tags().contains(Tags.PROTECTED)) {
      new TagEditor(input)
          .retag(
              draft,
              ip,
              input
                  .names()
                  .withOwnershipTags(Tags.edit(ip.tags(), Tags.PROTECTED::equals, List.of())));
    }
  }

  private void delete(Claim claim) {
    var root = claim.loadBalancer();
    // Octavia takes no change to the children of a load balancer in ERROR.
    boolean cascade = input.settings().cascade() || !root.isActive();
    if (!cascade) {
      tagIfMembersAreOnlyProof(claim);
      for (var pool : claim.observed().pools()) {
        // Octavia refuses any write to the monitor of a pool that is not ACTIVE. It goes with the
        // pool.
        pool.monitor()
            .filter(_ -> !pool.pool().isInError() && !pool.pool().isBeingCreated())
            .ifPresent(old -> draft.delete(claim, Kind.MONITOR, old.id(), old.name(), Impact.NONE));
        deletePool(claim, pool);
      }
      for (var listener : claim.observed().listeners()) {
        draft.delete(
            claim, Kind.LISTENER, listener.id(), listener.name(), Impact.INTERRUPTS_TRAFFIC);
      }
    }
    draft.addAfterAll(new OctaviaAction.DeleteLoadBalancer(claim.ref(), root.id(), cascade, false));
  }

  /** Otherwise, once its members are deleted, nothing would show that the load balancer is ours. */
  void tagIfMembersAreOnlyProof(Claim claim) {
    var root = claim.loadBalancer();
    if (input.hasTags()
        && claim.isHost()
        && !claim.members().isEmpty()
        && !Tags.hasOwnership(root.tags())
        && !input.ownership().statusHoldsAddressOf(root)) {
      retag(claim, input.names().withOwnershipTags(root.tags()));
    }
  }

  /** A host leaves the cluster's tag behind, which lets the last guest delete the load balancer. */
  private void leave(Claim claim) {
    Predicate<String> own =
        tag ->
            claim.ownNames().contains(tag)
                || (claim.isHost() && (Tags.isOwnership(tag) || tag.equals(Tags.PROTECTED)));
    var left = claim.isHost() ? List.of(input.names().clusterTag()) : List.<String>of();
    leave(claim, Tags.edit(claim.loadBalancer().tags(), own, left));
  }

  /** Deletes the owner's listeners and pools, and then gives the load balancer these tags. */
  void leave(Claim claim, List<String> tags) {
    claim.listeners().forEach(listener -> ListenerPlanner.delete(draft, claim, listener));
    claim.strayPools().forEach(pool -> deletePool(claim, pool));
    retag(claim, tags);
  }

  private void retag(Claim claim, List<String> tags) {
    var fields = new FieldTable<LoadBalancer>().managed("tags", tags, LoadBalancer::tags);
    draft.update(
        claim, Kind.LOAD_BALANCER, claim.id(), claim.id(), fields.changes(claim.loadBalancer()));
  }

  private void deletePool(Claim claim, ObservedPool pool) {
    draft.delete(claim, Kind.POOL, pool.pool().id(), pool.pool().name(), Impact.INTERRUPTS_TRAFFIC);
  }

  private boolean hasTraces(Claim claim) {
    var tags = claim.loadBalancer().tags();
    return !claim.listeners().isEmpty()
        || !claim.strayPools().isEmpty()
        || !Collections.disjoint(tags, claim.ownNames())
        || input.names().isTaggedOn(tags);
  }

  /**
   * No Service can leave a load balancer in ERROR, so if all of them want to, it counts as unused.
   */
  private boolean isUnused(Claim claim) {
    var leaving =
        input
            .request()
            .peers()
            .filter(Cluster.Peer::leaving)
            .map(peer -> input.names().of(peer.owner()).loadBalancer());
    return claim.otherUsers().isEmpty()
        || (claim.loadBalancer().isInError()
            && leaving.collect(toSet()).containsAll(claim.otherUsers()));
  }

  /** Whether this cluster's controller made it, for a Service that has since left it. */
  private boolean hasLostItsHost(Claim claim) {
    var root = claim.loadBalancer();
    var names = input.names();
    boolean madeHere =
        Tags.hasOwnership(root.tags())
            ? root.tags().contains(names.clusterTag())
            : root.name().startsWith(names.clusterPrefix());
    return madeHere && claim.otherListeners().isEmpty() && !Tags.namesAService(root.tags());
  }

  private static boolean wasMadeFor(LoadBalancer root, FloatingIp ip) {
    return ip.description().equals(Names.floatingIpDescriptionOf(root.description()));
  }
}
