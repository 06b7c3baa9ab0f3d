package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.step.FieldChange;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.OctaviaAction.DeleteLoadBalancer.Use;
import occm.octavia.model.stored.Move;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Evidence;
import occm.octavia.plan.check.GroupValidator;
import occm.octavia.plan.check.PolicyValidator;
import occm.octavia.plan.check.RebuildValidator;
import occm.octavia.plan.check.SharingValidator;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.FieldTable;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.RebuildAdvice;
import occm.octavia.plan.draft.Replacement;
import occm.octavia.plan.draft.TagEditor;
import occm.octavia.plan.floatingip.FloatingIpPlanner;
import occm.octavia.plan.listener.ListenerPlanner;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.pool.PoolPlanner;
import occm.octavia.plan.securitygroup.SecurityGroupPlanner;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Octavia.Kind;

/** Updates an existing load balancer. Steps that restrict access precede steps that open it. */
record UpdatePlanner(PlanInput input, Placement placement, Draft draft, Claim claim) {
  void plan() {
    var root = claim.loadBalancer();
    var groups = new SecurityGroupPlanner(input, placement, draft);
    var floating = new FloatingIpPlanner(input, placement, draft);
    var creation = new CreationPlanner(input, placement, draft);
    var hosts = new GroupHostPlanner(input, draft);
    boolean bringsGroup =
        claim.isHost()
            && input.hasTags()
            && input.ownGroup().filter(claim::isOf).isEmpty()
            && input.status().isPublished();
    if (hosts.awaitsAddressOf(claim) || (bringsGroup && hosts.awaitsLoadBalancer())) {
      return;
    }
    checkSharing();
    new StatusPlanner(input, draft, claim).saveBinding();
    if (isBusy()) {
      draft.pending = Optional.of(root);
      if (draft.errors.isEmpty()) {
        floating.withdraw(claim);
        if (root.isBeingCreated() && placement.isMemberSubnetKnown()) {
          groups.open();
        }
      }
    } else if (input.isToBeRecreated(claim) && creation.isPossible()) {
      draft.save(input.saved().toBegin(new Move.From(root.vipAddresses())));
      new Replacement(input).save(draft, claim, claim.listeners(), true);
      floating.prepareRebuild(claim);
      new DeletionPlanner(input, draft).planFormerGroups();
      draft.addAfterAll(
          new OctaviaAction.DeleteLoadBalancer(claim.ref(), root.id(), true, Use.SERVES));
      new RebuildOrder(input, placement, claim)
          .whyBreakFirst()
          .ifPresent(why -> draft.note("before the new one is built, since " + why));
      creation.create(root.vipAddresses());
    } else if (!root.isActive()) {
      planInError(floating);
    } else if (!draft.errors.isEmpty()) {
      planDespiteErrors(groups::followNodes);
    } else {
      planActive(groups, floating);
    }
  }

  /** Keeps up the children, and nothing else, while a successor is built. */
  void planUpkeep() {
    new StatusPlanner(input, draft, claim).saveBinding();
    if (isBusy()) {
      draft.pending = Optional.of(claim.loadBalancer());
    } else if (claim.loadBalancer().isActive() && draft.errors.isEmpty()) {
      planChildren(() -> {});
    } else if (claim.loadBalancer().isActive()) {
      planDespiteErrors(Runnable::run);
    }
  }

  void checkSharing() {
    var group = new GroupValidator(input, placement, claim);
    draft.errors.addAll(new SharingValidator(input, claim).errors(group.isGuest()));
    if (input.claims().refused(input.spec()).isEmpty()) {
      group.check(draft);
    }
    group.formerGroup().filter(_ -> draft.errors.isEmpty()).ifPresent(draft::unapplied);
  }

  private boolean isBusy() {
    return claim.loadBalancer().isPending()
        || (input.hasPendingChildren() && !input.history().childrenPendingForLong());
  }

  private void planDespiteErrors(Consumer<Runnable> withinGroup) {
    if (!draft.hasError(Reason.INVALID_SETTING)
        && draft.errors.stream().noneMatch(error -> error.reason().name().startsWith("CERTIFICATE"))
        && new PolicyValidator(input, placement).allowsCertificates()) {
      new ListenerPlanner(input, placement, draft, claim).renewCertificates();
    }
    // A typo must not leave the pools pointing at Nodes that have gone.
    if (!input.mayHavePods(claim)) {
      new SecurityGroupPlanner(input, placement, draft).followNodePorts(claim);
      withinGroup.accept(
          () -> new PoolPlanner(input, placement, draft, claim.ref()).followNodes(claim));
    }
  }

  /** Replaces a load balancer that never served. Any other may pass traffic, so is kept. */
  private void planInError(FloatingIpPlanner floating) {
    var root = claim.loadBalancer();
    boolean alone = claim.isHost() && claim.otherUsers().isEmpty();
    boolean madeForThisOwner =
        claim.isProvedBy(Evidence.SERVICE_UID, Evidence.MEMBERS, Evidence.BOUND);
    boolean served =
        input.observed().floatingIpOn(root).isPresent()
            || (input.status().isPublished() && !isUnpublishedRebuild());
    if (root.isInError() && alone && madeForThisOwner && !served) {
      draft.addAfterAll(
          new OctaviaAction.DeleteLoadBalancer(claim.ref(), root.id(), true, Use.FAILED));
      draft.errors.add(failedToBoot(root));
      new Replacement(input).failedToBoot(failedToBoot(root)).ifPresent(draft::save);
      return;
    }
    if (draft.errors.isEmpty()) {
      floating.withdraw(claim);
    }
    draft.errors.add(RebuildAdvice.inError(root, alone));
  }

  /** Whether the status still shows the load balancer that this one replaces. */
  private boolean isUnpublishedRebuild() {
    return namesAnotherId()
        && !input.ownership().statusHoldsAddressOf(claim.loadBalancer())
        && input.options().hostname().isEmpty();
  }

  private boolean namesAnotherId() {
    var id = input.spec().target().loadBalancerId();
    return !id.isEmpty() && !id.equals(claim.id());
  }

  private void planActive(SecurityGroupPlanner groups, FloatingIpPlanner floating) {
    floating.withdraw(claim);
    planChildren(groups::open);
    var address = floating.expose(claim);
    if (!new DeletionPlanner(input, draft).awaitsMove(address)) {
      groups.close();
    }
    new RebuildValidator(input, placement, claim).check(draft);
    // A guest that agreed to a rebuild is not done until it joins the new load balancer.
    draft.awaitsPublication |= input.spec().target().recreate().equals(claim.id());
    if (claim.isHost()
        && namesAnotherId()
        && !input.mayChangeAddress()
        && input.status().isPublished()) {
      draft.warnings.add(idReplaced(input.spec().target().loadBalancerId(), claim.loadBalancer()));
    }
    if (draft.isClear()) {
      new DeletionPlanner(input, draft).planSuperseded();
    }
    if (draft.isClear()) {
      new StatusPlanner(input, draft, claim).publish(address);
    }
  }

  private void planChildren(Runnable openSecurityGroup) {
    // A guest tags the load balancer first, or the host might delete it. A Service that adopts a
    // protected load balancer also tags first, or another Service might adopt it too.
    boolean tagsFirst = !claim.isHost() || Tags.isProtectedAndUnused(claim.loadBalancer());
    if (tagsFirst) {
      updateNameAndTags();
    }
    openSecurityGroup.run();
    new DeletionPlanner(input, draft).planFormerGroups();
    // Members may be a host's only proof, so the load balancer is tagged before they change. The
    // load balancer is renamed after its children, so that an interrupted rename resumes.
    boolean tagsNow = !tagsFirst && lacksOwnershipTags();
    if (tagsNow) {
      update(List.of());
    }
    new ListenerPlanner(input, placement, draft, claim).plan();
    if (!tagsFirst && !tagsNow) {
      updateNameAndTags();
    }
  }

  private boolean lacksOwnershipTags() {
    var tags = claim.tags();
    return input.hasTags()
        && !input.names().isTaggedOn(tags)
        && new TagEditor(input).wantsOwnershipTags(tags, claim);
  }

  private void updateNameAndTags() {
    var root = claim.loadBalancer();
    var names = input.names();
    var fields = new FieldTable<LoadBalancer>();
    if (claim.isHost() && !root.name().equals(names.inTreeLoadBalancer())) {
      fields.managed("name", names.loadBalancer(), LoadBalancer::name);
    }
    if (!List.of(names.loadBalancer(), names.inTreeLoadBalancer()).containsAll(claim.ownNames())) {
      draft.warnings.add(renaming(root));
    }
    update(fields.changes(root));
  }

  /** Sets the tags, and makes the other changes in the same write. */
  private void update(List<FieldChange> others) {
    var root = claim.loadBalancer();
    var tags = new TagEditor(input).ofLoadBalancer(claim);
    // Without the tag of its former name, a protected load balancer would look unused until
    // renamed.
    if (others.isEmpty()
        && claim.isHost()
        && tags.contains(Tags.PROTECTED)
        && root.name().startsWith(Tags.USER_PREFIX)
        && claim.ownNames().contains(root.name())) {
      tags = Tags.add(tags, List.of(root.name()));
    }
    var changes =
        new ArrayList<>(
            new FieldTable<LoadBalancer>().managed("tags", tags, LoadBalancer::tags).changes(root));
    changes.addAll(others);
    draft.update(claim, Kind.LOAD_BALANCER, root.id(), root.id(), changes);
  }

  private static Problem failedToBoot(LoadBalancer root) {
    return new Problem(
        Reason.LOAD_BALANCER_IN_ERROR,
        "Load balancer %s went into ERROR before it served, so it is being replaced."
            .formatted(root.id()),
        "If this repeats, ask the cloud's operator to look at Octavia's logs.");
  }

  private static Problem renaming(LoadBalancer root) {
    return new Problem(
        Reason.LOAD_BALANCER_RENAME,
        "This Service's resources on load balancer %s bear another cluster name, and are being renamed."
            .formatted(root.id()),
        "");
  }

  private static Problem idReplaced(String id, LoadBalancer root) {
    return new Problem(
        Reason.LOAD_BALANCER_NOT_FOUND,
        "load-balancer-id named %s, which the Service cannot use, so it now names %s."
            .formatted(id, root.id()),
        "");
  }
}
