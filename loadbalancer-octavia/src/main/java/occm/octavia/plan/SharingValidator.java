package occm.octavia.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.octavia.desired.Desired;
import occm.octavia.desired.ListenerSpec;
import occm.octavia.observed.Addresses;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.ListenerKey;

/** Whether a Service may put its listeners on a load balancer. */
record SharingValidator(PlanInput situation, Desired desired, Claim claim) {
  private static final String OWN_ONE =
      "Remove loadbalancer.openstack.org/load-balancer-id to get one of its own.";

  List<Problem> refusals() {
    var refusals = new ArrayList<Problem>();
    var subject = situation.subject();
    situation.claims().strangers().stream()
        .filter(stranger -> subject.pointsAt(stranger.id()))
        .forEach(
            stranger ->
                refusals.add(Problems.namesake("Load balancer " + stranger.id(), stranger.id())));
    claim
        .namesakeListeners()
        .forEach(
            listener -> refusals.add(Problems.namesake("Listener " + listener.id(), claim.id())));
    if (!claim.isOwner()) {
      whyNotGuest().ifPresent(refusals::add);
    }
    if (situation.settings().control().recreate().equals(claim.id())
        && !claim.isToBeRecreated(subject)) {
      refusals.add(Problems.sharedRecreate(claim));
    }
    var wanted = desired.listeners().stream().map(ListenerSpec::socket).toList();
    claim.otherListeners().stream()
        .filter(
            listener ->
                wanted.contains(ListenerKey.of(listener))
                    && !claim.namesakeListeners().contains(listener))
        .forEach(listener -> refusals.add(Problems.portTaken(listener)));
    return refusals;
  }

  private Optional<Problem> whyNotGuest() {
    var root = claim.loadBalancer();
    if (!situation.hasTags()) {
      return refusal("sharing needs Octavia 2.5", OWN_ONE);
    }
    if (situation.settings().vip().internal()) {
      return refusal("an internal Service cannot share", OWN_ONE);
    }
    int most = situation.subject().clusterSettings().maxShared();
    if (Collections.disjoint(root.tags(), claim.ownNames())
        && claim.listeners().isEmpty()
        && claim.otherUsers().size() >= most) {
      return refusal(
          "it already has %d Services".formatted(claim.otherUsers().size()),
          "Raise max-shared-lb, which is %d. Or: %s".formatted(most, OWN_ONE));
    }
    if (Addresses.familyOf(root.vipAddress()) == IpFamily.IPV4
        && situation.observed().floatingIpOn(root).isEmpty()
        && situation.detachedFromOwnerless(claim).isEmpty()) {
      return refusal(
          "it has no floating IP, and only its owner may give it one",
          "Attach one. Or: " + OWN_ONE);
    }
    return Optional.empty();
  }

  private Optional<Problem> refusal(String why, String fix) {
    return Optional.of(Problems.cannotShare(claim.id(), why, fix));
  }
}
