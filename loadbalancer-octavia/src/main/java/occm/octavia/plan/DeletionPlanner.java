package occm.octavia.plan;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.spec.Request;
import occm.octavia.model.step.Action.Impact;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.OctaviaAction.DeleteLoadBalancer.Use;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.SavedState;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Evidence;
import occm.octavia.ownership.FloatingIpClaim;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.FieldTable;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.RebuildAdvice;
import occm.octavia.plan.draft.TagEditor;
import occm.octavia.plan.floatingip.FloatingIpReleasePlanner;
import occm.octavia.plan.listener.ListenerPlanner;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Octavia.Kind;

/** Removes an owner from a load balancer, and deletes the load balancer if it is then unused. */
record DeletionPlanner(PlanInput input, Draft draft) {
  private static final Duration MOVE_TAKES_EFFECT = Duration.ofSeconds(10);

  /** Finds each kind of the owner's resources separately, since any may already be gone. */
  void planAll() {
    planFormerGroups();
    input.claims().all().forEach(this::plan);
    input.floatingIps().idle().forEach(ip -> release().letGo(ip, draft::add));
    for (var group :
        mayStillBeProbedByOvn() ? List.<SecurityGroup>of() : input.observed().groups()) {
      draft.addAfter(SecurityGroupAction.class, new SecurityGroupAction.DeleteGroup(group));
    }
    if (draft.isClear() && input.request().goal() != Request.Goal.DELETE) {
      Stream.of(StateAnnotation.values())
          .forEach(name -> draft.save(SavedState.Edit.removing(name)));
      // A guest's load-balancer-id is the user's own setting.
      if (input.target().filter(Claim::isGuest).isPresent()) {
        draft.annotations.remove(StateAnnotation.LOAD_BALANCER_ID);
      }
    }
  }

  /**
   * A probe that fails as its member is deleted can block the ovn provider's agent for ten minutes,
   * and with it every new floating IP in the cloud. So the security group outlasts the members.
   */
  private boolean mayStillBeProbedByOvn() {
    return (draft.pending.isPresent() || Step.any(draft.steps, OctaviaAction.class))
        && input.claims().all().stream()
            .anyMatch(claim -> input.observed().probesByPort(claim.loadBalancer()));
  }

  /**
   * Leaves the old load balancer and its rules for a while after a rebuild has moved the floating
   * IP, since Neutron's agents apply the move later. Returns whether that time still runs.
   */
  boolean awaitsMove(String address) {
    var old = input.spares().replaced();
    if (old.isEmpty()) {
      return false;
    }
    // Upstream's controller would give the load balancer of that ID a new floating IP.
    input.saved().toServeFrom(input.target().orElseThrow().id(), address).forEach(draft::save);
    boolean waits =
        draft.pause(
            input.history(),
            "Waiting for the floating IP to leave load balancer %s.".formatted(old.get().id()),
            MOVE_TAKES_EFFECT);
    draft.steps.removeIf(step -> waits && step.is(SecurityGroupAction.RemoveRule.class));
    return waits;
  }

  /** Leaves duplicate and former load balancers once the new address is published. */
  void planSuperseded() {
    for (var old : input.claims().others()) {
      if (!isInvolved(old)) {
        continue;
      }
      boolean proved =
          input.saved().boundTo().contains(old.id())
              || old.isProvedBy(Evidence.SERVICE_UID, Evidence.ADOPTED, Evidence.BOUND);
      boolean mayServe =
          old.isHost()
              ? input.observed().floatingIpOn(old.loadBalancer()).isPresent()
              : !old.listeners().isEmpty();
      if (!proved && mayServe) {
        // The load balancer may be an earlier same-named Service's, and still have clients.
        draft.warnings.add(leftOver(old.loadBalancer()));
      } else if (input.ownership().statusHoldsAddressOf(old.loadBalancer())
          || (old.isGuest() && input.spares().replaced().equals(Optional.of(old)))) {
        // The host of a rebuilt group deletes the old load balancer with all its listeners.
        draft.awaitsPublication = true;
      } else {
        plan(old);
      }
    }
  }

  /** Runs first: the load balancer's tags may be the only proof that the groups are ours. */
  void planFormerGroups() {
    for (var group : input.ownership().formerGroups(input.claims())) {
      draft.addAfter(SecurityGroupAction.class, new SecurityGroupAction.DeleteGroup(group));
    }
  }

  /** Whether the owner still has something to remove from this load balancer. */
  boolean isInvolved(Claim claim) {
    boolean hasClusterTag = claim.tags().contains(input.names().clusterTag());
    boolean linked =
        input.spec().target().pointsAt(claim.id())
            || input.saved().boundTo().contains(claim.id())
            || hasClusterTag;
    return switch (claim.role()) {
      case FOREIGN -> false;
      case HOST ->
          claim.otherUsers().isEmpty() || claim.hasTracesOf(input.names()) || !hasClusterTag;
      case GUEST ->
          !claim.listeners().isEmpty()
              || (claim.namesakeListeners().isEmpty()
                  && linked
                  && claim.hasTracesOf(input.names()));
    };
  }

  private FloatingIpReleasePlanner release() {
    return new FloatingIpReleasePlanner(input, draft);
  }

  /** The guests' listeners go with it. */
  void deleteSpare(Claim spare, Use use) {
    if (spare.loadBalancer().isPending()) {
      draft.pending = Optional.of(spare.loadBalancer());
    } else {
      draft.add(new OctaviaAction.DeleteLoadBalancer(spare.ref(), spare.id(), true, use));
    }
  }

  private void plan(Claim claim) {
    if (input.spares().mayDeleteWhole(claim)
        && (input.settings().cascade() || !claim.otherUsers().isEmpty())) {
      deleteSpare(claim, Use.SPARE);
      return;
    }
    var protection = new ProtectionPlanner(input, draft, claim);
    if (protection.applies()) {
      protection.plan();
      return;
    }
    var root = claim.loadBalancer();
    boolean goes =
        isLastUser(claim) && (claim.isHost() || !Tags.hasWish(wishesLeft(claim), Tags.PROTECTED));
    var floating = input.floatingIps().on(root).filter(FloatingIpClaim::mayUse);
    if (claim.isHost() && !goes) {
      floating.ifPresent(release()::leaveToGuests);
    }
    if (!isInvolved(claim) && !(goes && claim.isHost())) {
      return;
    }
    if (root.isPending()) {
      draft.pending = Optional.of(root);
    } else if (goes) {
      // The floating IP goes first, since it is found through the VIP. But if the published
      // floating IP is the only proof that the load balancer is ours, the floating IP goes last.
      var last = floating.filter(ip -> isOnlyProof(ip, claim));
      floating.filter(_ -> last.isEmpty()).ifPresent(ip -> release().letGo(ip, draft::add));
      delete(claim);
      last.ifPresent(ip -> release().letGo(ip, draft::addAfterAll));
    } else if (root.isActive()) {
      leave(claim);
    } else {
      draft.errors.add(RebuildAdvice.inError(root, false));
    }
  }

  private boolean isLastUser(Claim claim) {
    return input.ownership().hasNoOtherUser(claim)
        && (claim.isHost()
            || (claim.hasLostItsHost(input.names()) && claim.otherListeners().isEmpty()));
  }

  private List<String> wishesLeft(Claim claim) {
    return claim.isHost() ? claim.tags() : new TagEditor(input).withWishes(claim.tags(), claim);
  }

  private boolean isOnlyProof(FloatingIpClaim ip, Claim claim) {
    return claim.isHost()
        && !claim.isProvedBy(Evidence.SERVICE_UID)
        && input.status().holds(ip.address())
        && release().releases(ip)
        && ip.roleOnceDetached() == ip.role();
  }

  private void delete(Claim claim) {
    var root = claim.loadBalancer();
    // Octavia takes no change to the children of a load balancer in ERROR.
    boolean cascade = input.settings().cascade() || !root.isActive();
    if (!cascade) {
      tagIfMembersAreOnlyProof(claim);
      for (var pool : claim.observed().pools()) {
        // Octavia refuses writes to a non-ACTIVE pool's monitor. Deleting the pool removes it.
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
    draft.addAfterAll(
        new OctaviaAction.DeleteLoadBalancer(claim.ref(), root.id(), cascade, Use.SERVES));
  }

  /** Without the tags, nothing would prove the load balancer ours once its members are gone. */
  void tagIfMembersAreOnlyProof(Claim claim) {
    var root = claim.loadBalancer();
    if (input.hasTags()
        && claim.isHost()
        && !claim.members().isEmpty()
        && (claim.isProvedBy(Evidence.ADOPTED)
            || (!Tags.hasOwnership(root.tags())
                && !input.ownership().statusHoldsAddressOf(root)))) {
      retag(claim, input.names().withOwnershipTags(root.tags()));
    }
  }

  /** A host leaves the cluster's tag behind, which lets the last guest delete the load balancer. */
  private void leave(Claim claim) {
    Predicate<String> own =
        tag ->
            claim.ownNames().contains(tag)
                || tag.equals(Tags.adoptionBy(input.owner()))
                || (claim.isHost() && (Tags.isOwnership(tag) || tag.equals(Tags.PROTECTED)));
    // The last guest leaves only a load balancer that is protected.
    var left =
        claim.isHost()
            ? List.of(input.names().clusterTag())
            : isLastUser(claim) ? List.of(Tags.PROTECTED) : List.<String>of();
    leave(claim, Tags.edit(wishesLeft(claim), own, left));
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

  private static Problem leftOver(LoadBalancer root) {
    return new Problem(
        Reason.LOAD_BALANCER_LEFT_OVER,
        "Load balancer %s seems to serve this Service too. It stays until the Service is deleted."
            .formatted(root.id()),
        "");
  }
}
