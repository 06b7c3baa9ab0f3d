package occm.octavia.plan;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.Ingress;
import occm.core.net.Ip;
import occm.core.problem.Problem;
import occm.octavia.desired.Desired;
import occm.octavia.observed.Addresses;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Evidence;
import occm.octavia.placement.Placement;
import occm.octavia.settings.StateAnnotation;
import occm.octavia.step.OctaviaStep;
import occm.octavia.step.Step.Impact;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Octavia.Kind;

/** Plans for a load balancer that exists. Whatever restricts comes before whatever exposes. */
record UpdatePlanner(
    PlanInput situation, Placement placement, Desired desired, Draft draft, Claim claim) {
  void plan(CreationPlanner creation) {
    var root = claim.loadBalancer();
    var groups = new SecurityGroupPlanner(situation, desired, draft);
    var floating = new FloatingIpPlanner(situation, placement, draft);
    new SharingValidator(situation, desired, claim).refusals().forEach(draft.errors::add);
    bind();
    if (root.isPending()) {
      draft.pending = Optional.of(root);
      if (draft.errors.isEmpty()) {
        floating.withdraw(claim);
        if (root.provisioningStatus().equals(LoadBalancer.PENDING_CREATE)
            && placement.members().ranges().size() == 1) {
          groups.open();
        }
      }
    } else if (claim.isToBeRecreated(situation.subject()) && creation.isPossible()) {
      draft.note(
          StateAnnotation.MOVING_FROM,
          StateAnnotation.signed(situation.service(), root.vipAddress()));
      floating.stampBeforeRebuild(claim);
      draft.steps.add(
          new OctaviaStep.DeleteLoadBalancer(root.id(), true, false, Impact.INTERRUPTS_TRAFFIC));
      creation.create(root.vipAddress());
    } else if (!root.isActive()) {
      planFailed(floating);
    } else if (!draft.errors.isEmpty()) {
      // A typo must not freeze the pools on Nodes that have gone.
      groups.followNodes(
          () ->
              draft.steps.addAll(
                  new ListenerPlanner(situation, desired, draft, claim).membersOnly()));
    } else {
      planActive(groups, floating);
    }
  }

  private void planFailed(FloatingIpPlanner floating) {
    var root = claim.loadBalancer();
    boolean alone = claim.isOwner() && claim.otherUsers().isEmpty();
    boolean madeForThisService =
        claim
            .evidence()
            .filter(
                evidence ->
                    evidence == Evidence.SERVICE_UID
                        || evidence == Evidence.MEMBERS
                        || evidence == Evidence.BOUND)
            .isPresent();
    boolean served =
        situation.observed().floatingIpOn(root).isPresent()
            || (situation.subject().isPublished() && !isSuccessorOfPublished());
    if (root.isInError() && alone && madeForThisService && !served) {
      draft.steps.add(new OctaviaStep.DeleteLoadBalancer(root.id(), true, true, Impact.NONE));
      draft.errors.add(Problems.failedToBoot(root));
      return;
    }
    if (draft.errors.isEmpty()) {
      floating.withdraw(claim);
    }
    draft.errors.add(Problems.inError(root, alone));
  }

  /** A rebuild whose own address has not been published yet. */
  private boolean isSuccessorOfPublished() {
    var id = situation.settings().control().loadBalancerId();
    return !id.isEmpty()
        && !id.equals(claim.id())
        && !situation.ownership().statusHoldsAddressOf(claim.loadBalancer())
        && situation.settings().vip().hostname().isEmpty();
  }

  private void planActive(SecurityGroupPlanner groups, FloatingIpPlanner floating) {
    // A guest shows itself first, or the owner might delete the load balancer under it. An owner's
    // rename comes last, so that it is taken up again if it is cut short.

    floating.withdraw(claim);
    if (!claim.isOwner()) {
      updateRoot();
    }
    groups.open();
    new ListenerPlanner(situation, desired, draft, claim).plan();
    if (claim.isOwner()) {
      updateRoot();
    }
    var address = floating.expose(claim, desired.unenforcedRanges());
    groups.close();
    if (claim.isOwner()) {
      warnOfFixedSettings();
    } else if (!situation.settings().vip().tags().isEmpty()) {
      draft.warnings.add(
          new Problem(
              "LoadBalancerTagsIgnored",
              "Only a load balancer's owner can tag it.",
              "Move load-balancer-tags to that Service."));
    }
    if (draft.isClear()) {
      retireOthers();
    }
    if (draft.isClear()) {
      address.ifPresent(this::publish);
    }
  }

  private void updateRoot() {
    var root = claim.loadBalancer();
    var names = situation.names();
    var changes =
        new Changes().of("tags", root.tags(), new TagEditor(situation).ofLoadBalancer(claim));
    if (claim.isOwner() && !root.name().equals(names.inTreeLoadBalancer())) {
      changes.of("name", root.name(), names.loadBalancer());
    }
    if (claim.ownNames().stream()
        .anyMatch(
            name ->
                !name.equals(names.loadBalancer()) && !name.equals(names.inTreeLoadBalancer()))) {
      draft.warnings.add(
          new Problem(
              "LoadBalancerRename",
              "This Service's resources on load balancer %s bear another cluster name, and are being renamed."
                  .formatted(root.id()),
              ""));
    }
    changes
        .asUpdate(root.id(), Kind.LOAD_BALANCER, root.id(), root.id())
        .ifPresent(draft.steps::add);
  }

  /** Remembers a tie that the cloud does not show, while the evidence for it still holds. */
  private void bind() {
    boolean stamped = claim.evidence().equals(Optional.of(Evidence.SERVICE_UID)) && claim.isOwner();
    // A guest's tag comes before its listeners, and must be taken back even if they never come.
    boolean joins =
        claim.namesakeListeners().isEmpty()
            && (!claim.listeners().isEmpty() || draft.errors.isEmpty());
    if (claim.isOwner() || joins) {
      var earlier =
          situation.claims().others().stream()
              .filter(
                  other ->
                      situation.subject().isBoundTo(other.id())
                          && new DeletionPlanner(situation, draft).isInvolved(other));
      var ids =
          Stream.concat(earlier, Stream.of(claim).filter(_ -> !stamped))
              .map(Claim::id)
              .sorted()
              .collect(joining(","));
      draft.note(
          StateAnnotation.BOUND_TO,
          ids.isEmpty() ? "" : StateAnnotation.signed(situation.service(), ids));
    }
  }

  /** Twins, and what the Service has moved away from, go once clients know the right address. */
  private void retireOthers() {
    var release = new DeletionPlanner(situation, draft);
    for (var other : situation.claims().others()) {
      if (!release.isInvolved(other)) {
        continue;
      }
      boolean personal =
          situation.subject().isBoundTo(other.id())
              || other.evidence().filter(Evidence::isPersonal).isPresent();
      boolean servesNothing =
          other.isOwner()
              ? situation.observed().floatingIpOn(other.loadBalancer()).isEmpty()
              : other.listeners().isEmpty();
      if (!personal && !servesNothing) {
        draft.warnings.add(
            new Problem(
                "LoadBalancerLeftOver",
                "Load balancer %s seems to serve this Service too. It stays until the Service is deleted."
                    .formatted(other.id()),
                ""));
      } else if (situation.ownership().statusHoldsAddressOf(other.loadBalancer())) {
        draft.awaitsPublication = true;
      } else {
        release.plan(other);
      }
    }
  }

  private void warnOfFixedSettings() {
    var root = claim.loadBalancer();
    var vip = situation.settings().vip();
    boolean byPort = !vip.portId().isEmpty();
    warnIfOther("port-id", vip.portId(), root.vipPortId());
    warnIfOther("subnet-id", byPort ? "" : vip.subnetId(), root.vipSubnetId());
    warnIfOther("network-id", byPort ? "" : vip.networkId(), root.vipNetworkId());
    warnIfOther("flavor-id", desired.features().flavors() ? vip.flavorId() : "", root.flavorId());
    warnIfOther(
        "availability-zone", desired.features().zones() ? vip.zone() : "", root.availabilityZone());
    var address =
        situation
            .observed()
            .floatingIpOn(root)
            .map(FloatingIp::floatingIpAddress)
            .or(
                () ->
                    Optional.of(Addresses.canonical(root.vipAddress()))
                        .filter(_ -> vip.internal() || placement.floating().isEmpty()));
    address.ifPresent(
        actual ->
            warnIfOther(
                "spec.loadBalancerIP", vip.requested().map(Ip::toString).orElse(""), actual));
    var id = situation.settings().control().loadBalancerId();
    if (!id.isEmpty()
        && !id.equals(root.id())
        && !situation.mayChangeAddress()
        && situation.subject().isPublished()) {
      draft.warnings.add(
          new Problem(
              "LoadBalancerNotFound",
              "load-balancer-id named %s, which the Service cannot use, so it now names %s."
                  .formatted(id, root.id()),
              ""));
    }
  }

  private void warnIfOther(String setting, String wanted, String actual) {
    if (!wanted.isEmpty() && !wanted.equalsIgnoreCase(actual)) {
      draft.warnings.add(Problems.needsRecreate(claim.loadBalancer(), setting, wanted, actual));
    }
  }

  private void publish(String address) {
    var hostname = situation.settings().vip().hostname();
    var suffix = situation.subject().clusterSettings().ingressSuffix();
    // Under PROXY, kube-proxy must not short-cut the load balancer, which adds the header.
    boolean proxied =
        claim.listeners().stream()
            .flatMap(listener -> claim.observed().poolOf(listener).stream())
            .anyMatch(pool -> pool.pool().protocol().startsWith("PROXY"));
    if (hostname.isEmpty() && proxied && suffix.isPresent()) {
      hostname = address + "." + suffix.get();
    }
    draft.ingress =
        Optional.of(
            hostname.isEmpty()
                ? new Ingress(address, "", proxied ? "Proxy" : "VIP")
                : new Ingress("", hostname, ""));
    draft.note(StateAnnotation.LOAD_BALANCER_ID, claim.id());
    draft.note(StateAnnotation.ADDRESS, address);
    // Until the status has moved too, only the note shows that the old address was given up.
    if (situation.subject().statusShows(draft.ingress.orElseThrow())) {
      draft.note(StateAnnotation.MOVING_FROM, "");
    } else if (!StateAnnotation.MOVING_FROM.textOn(situation.service()).isEmpty()) {
      draft.awaitsPublication = true;
    }
  }
}
