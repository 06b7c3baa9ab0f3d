package occm.octavia.plan;

import java.util.stream.Stream;
import occm.core.net.Ip;
import occm.core.net.IpFamily;
import occm.octavia.desired.Backends;
import occm.octavia.desired.Desired;
import occm.octavia.placement.Placement;
import occm.octavia.settings.StateAnnotation;
import occm.octavia.step.FloatingIpStep;
import occm.octavia.step.OctaviaStep;
import occm.octavia.step.OctaviaStep.Branch;
import occm.octavia.step.OctaviaStep.Site;
import occm.octavia.step.Step;

/** Plans a load balancer that does not exist yet, or no longer does. */
record CreationPlanner(PlanInput situation, Placement placement, Desired desired, Draft draft) {
  void planMissing(boolean missingForLong) {

    var id = situation.settings().control().loadBalancerId();
    boolean published = situation.subject().isPublished();
    if (situation.claims().strangers().isEmpty()) {
      if (published && !situation.mayChangeAddress()) {
        // Installers delete load balancers behind our back when they tear a cluster down.
        boolean rebuildable = canHaveOldAddress();
        if (!rebuildable || !missingForLong) {
          var address =
              situation
                  .publishedAddress()
                  .orElse(situation.service().ingress().getFirst().hostname());
          draft.errors.add(Problems.missing(address, id.isEmpty() ? address : id, rebuildable));
        }
      } else if (!published
          && !id.isEmpty()
          && !situation.mayChangeAddress()
          && StateAnnotation.ADDRESS.textOn(situation.service()).isEmpty()) {
        // The controller writes the ID only together with the address, so a user typed this one.
        draft.errors.add(Problems.unknownId(id));
      }
    }
    if (isPossible()) {
      var oldVip = StateAnnotation.MOVING_FROM.signedOn(situation.service()).orElse("");
      if (published && situation.mayChangeAddress()) {
        draft.note(
            StateAnnotation.MOVING_FROM, StateAnnotation.signed(situation.service(), oldVip));
      }
      create(oldVip);
    }
  }

  /** Adds the reasons why a new load balancer must wait. */
  boolean isPossible() {
    situation
        .claims()
        .strangers()
        .forEach(
            claim ->
                draft.errors.add(Problems.namesake("Load balancer " + claim.id(), claim.id())));
    if (!situation.subject().hasEligibleNode()) {
      draft.errors.add(Backends.noEligibleNode(situation.subject().nodes()));
    }
    if (situation.settings().vip().internalRespelt()) {
      draft.errors.add(Problems.respeltInternal());
    }
    // Octavia's own answer to this is a 500.
    situation
        .settings()
        .vip()
        .requested()
        .map(Ip::toString)
        .filter(
            address ->
                !wantsFloatingIp()
                    && !placement.vipRanges().isEmpty()
                    && !placement.canHaveVip(address))
        .ifPresent(
            address -> draft.errors.add(Problems.vipUnavailable(address, placement.vipRanges())));
    desired.unenforcedRanges().ifPresent(draft.errors::add);
    return draft.errors.isEmpty();
  }

  void create(String oldVip) {
    var names = situation.names();
    var tags = new TagEditor(situation);
    boolean serial = situation.subject().clusterSettings().serial();
    var members = new MemberPlanner(desired.backends(), Step.AWAITED, serial);
    var site = site(oldVip);
    // If Octavia refuses a child, it abandons the VIP's port, which would then hold the address.
    boolean bare = serial || !site.address().isEmpty();
    var branches =
        desired.listeners().stream()
            .filter(_ -> !bare)
            .map(
                listener ->
                    new Branch(listener, tags.ofNewListener(), members.ofNewPool(listener.pool())))
            .toList();
    situation.observed().floatingIps().stream()
        .filter(ip -> situation.settings().vip().internal() && situation.isOnGivenPort(ip))
        .forEach(ip -> draft.steps.add(new FloatingIpStep.Detach(ip)));
    // The boot starts first, unless a group left by an earlier one may admit more than it should.
    int place = draft.steps.size();
    if (placement.members().ranges().size() == 1) {
      new SecurityGroupPlanner(situation, desired, draft).open();
    }
    draft.steps.add(
        situation.observed().groups().isEmpty() ? place : draft.steps.size(),
        new OctaviaStep.CreateLoadBalancer(
            names.loadBalancer(), names.description(), tags.ofNewLoadBalancer(), site, branches));
    if (bare) {
      desired
          .listeners()
          .forEach(
              listener ->
                  draft.steps.addAll(
                      ListenerPlanner.build(
                          Step.AWAITED, listener, tags.ofNewListener(), members)));
    }
    if (wantsFloatingIp()
        && situation.observed().floatingIps().stream().noneMatch(situation::isOnGivenPort)) {
      new FloatingIpPlanner(situation, placement, draft).obtain(Step.AWAITED, oldVip);
    }
  }

  private Site site(String oldVip) {
    var vip = situation.settings().vip();
    var features = desired.features();
    var address =
        vip.requested()
            .filter(_ -> !wantsFloatingIp())
            .map(Ip::toString)
            .or(
                () ->
                    Stream.concat(Stream.of(oldVip), situation.publishedAddress().stream())
                        .filter(old -> vip.portId().isEmpty() && placement.canHaveVip(old))
                        .findFirst());

    return new Site(
        vip.portId(),
        placement.vipSubnetId(),
        vip.portId().isEmpty() ? vip.networkId() : "",
        address.orElse(""),
        features.provider(),
        features.flavors() ? vip.flavorId() : "",
        features.zones() ? vip.zone() : "");
  }

  /**
   * A guest publishes its host's address, and must not rebuild on it. An internal Service is no
   * guest.
   */
  private boolean canHaveOldAddress() {
    var vip = situation.settings().vip();
    var old = situation.publishedAddress().orElse("");
    if (vip.requested().filter(requested -> !requested.toString().equals(old)).isPresent()) {
      return false;
    }
    var floating = situation.observed().floatingIpAt(old);
    if (floating.isPresent()) {
      return wantsFloatingIp()
          && situation.isIdle(floating.get())
          && (vip.requested().isPresent() || situation.ownership().owns(floating.get(), ""));
    }
    var id = situation.settings().control().loadBalancerId();
    return placement.canHaveVip(old)
        && placement.floating().isEmpty()
        && (vip.internal()
            || situation
                .subject()
                .otherServices()
                .noneMatch(
                    other ->
                        !id.isEmpty()
                            && StateAnnotation.LOAD_BALANCER_ID.textOn(other).equals(id)));
  }

  private boolean wantsFloatingIp() {
    return !situation.settings().vip().internal()
        && situation.service().spec().family() == IpFamily.IPV4;
  }
}
