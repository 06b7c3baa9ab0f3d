package occm.octavia.plan.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Owner;
import occm.octavia.model.spec.Cluster;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.Policy;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.CertificateAction;
import occm.octavia.model.step.DeleteVipPort;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.octavia.plan.certificate.CertificateUse;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.path.SourceRangeCheck;
import occm.octavia.plan.placement.Placement;
import occm.openstack.octavia.Listener;

/** Checks the policies of the owner, and of every Service that its floating IP would expose. */
public record PolicyValidator(PlanInput input, Placement placement) {
  public List<Problem> errors() {
    return own().flatMap(check -> check.errors().stream()).toList();
  }

  public List<Problem> errors(List<Step> steps) {
    var networks = steps.stream().flatMap(step -> networkOf(step.action()).stream()).toList();
    var others =
        input.staying().filter(_ -> !networks.isEmpty()).stream()
            .flatMap(claim -> claim.otherListeners().stream())
            .flatMap(listener -> exposureOf(listener, networks).stream());
    return Stream.concat(own().flatMap(check -> check.errors(steps, networks).stream()), others)
        .toList();
  }

  public boolean allowsCertificates() {
    var uses = input.listeners().stream().flatMap(listener -> CertificateUse.of(listener).stream());
    return uses.allMatch(
        use ->
            policiesOf(input.owner())
                .allMatch(policy -> policy.allowsCertificate(use.reference())));
  }

  private Stream<PolicyCheck> own() {
    return policiesOf(input.owner())
        .map(policy -> new PolicyCheck(policy, input, placement, new ArrayList<>()));
  }

  /** The other Service's spec may not be applied yet, so its listener is judged as it is. */
  private Optional<Problem> exposureOf(Listener listener, List<String> networks) {
    var peer = input.request().peerWith(listener.tags());
    return peer.stream()
        .flatMap(
            other ->
                policiesOf(other.owner())
                    .filter(policy -> !mayBePublic(policy, listener, other, networks)))
        .findFirst()
        .map(
            policy ->
                new Problem(
                    Reason.POLICY_VIOLATION,
                    "A floating IP would expose %s of %s, which the policy \"%s\" does not allow."
                        .formatted(
                            ListenerKey.of(listener),
                            input.describe(peer.orElseThrow()),
                            policy.name()),
                    "Have that Service comply or leave the load balancer, or keep this one internal."));
  }

  private boolean mayBePublic(
      Policy policy, Listener listener, Cluster.Peer peer, List<String> networks) {
    return networks.stream()
            .allMatch(new PolicyLists(policy, input.answers())::allowsFloatingNetwork)
        && switch (policy.requirement()) {
          case NOTHING -> true;
          case INTERNAL -> false;
          case SOURCE_RANGES, INTERNAL_OR_SOURCE_RANGES ->
              policy.isLimitedBy(
                  new SourceRangeCheck(input, placement).admittedBy(listener, peer),
                  List.of(IpFamily.IPV4));
        };
  }

  private Stream<Policy> policiesOf(Owner owner) {
    return input.request().cluster().policiesOf().apply(owner.namespace()).stream();
  }

  private static Optional<String> networkOf(Action action) {
    return switch (action) {
      case FloatingIpAction.Allocate allocate -> Optional.of(allocate.networkId());
      case FloatingIpAction.Attach(_, var ip) -> Optional.of(ip.floatingNetworkId());
      case FloatingIpAction.Replace(_, var ip) -> Optional.of(ip.floatingNetworkId());
      case FloatingIpAction _,
          OctaviaAction _,
          SecurityGroupAction _,
          CertificateAction _,
          DeleteVipPort _ ->
          Optional.empty();
    };
  }
}
