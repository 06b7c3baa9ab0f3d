package occm.octavia.plan.check;

import java.util.List;
import java.util.Optional;
import occm.core.net.Cidr;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.text.Printable;
import occm.octavia.model.Capabilities;
import occm.octavia.model.Phrases;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.Policy;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.Step;
import occm.octavia.plan.certificate.CertificateUse;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.Placement;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.LoadBalancer;

/** Checks one policy against what the cloud has or would get, whichever setting caused it. */
record PolicyCheck(Policy policy, PlanInput input, Placement placement, List<Problem> found) {
  List<Problem> errors() {
    var existing = input.stayingLoadBalancer();
    var change =
        existing.isEmpty()
            ? ""
            : input.staying().orElseThrow().isHost()
                ? ", and then use recreate"
                : ", and stop sharing this load balancer";
    for (var id :
        existing.map(LoadBalancer::vipSubnetIds).orElse(placement.possibleVipSubnetIds())) {
      if (!lists().allowsSubnet(id)) {
        refuse("a VIP on the subnet", id, idOf(policy.subnetIds()), "subnet-id", change);
      }
    }
    for (var members : placement.members()) {
      var id = members.subnet().id();
      if (!id.isEmpty() && !lists().allowsSubnet(id) && !hasANode(id)) {
        refuse("members on the subnet", id, idOf(policy.subnetIds()), "member-subnet-id", "");
      }
    }
    var flavor = existing.map(LoadBalancer::flavorId).orElse(input.flavorId());
    if (!lists().allowsFlavor(flavor)) {
      refuse(
          "the flavor",
          flavor.isEmpty() ? Policy.NONE : flavor,
          idOf(policy.flavorIds()),
          "flavor-id",
          change);
    }
    if (!policy.providers().isEmpty()
        && policy.providers().stream()
            .noneMatch(
                name ->
                    name.equalsIgnoreCase(input.provider())
                        || Capabilities.isSameProvider(name, input.provider()))) {
      refuse("the provider", input.provider(), oneOf(policy.providers()), "lb-provider", change);
    }
    for (var listener : input.listeners()) {
      checkCertificates(listener);
      var fix = "Use ranges within %s.".formatted(listed(policy.sourceRanges()));
      var outside = policy.firstOutside(listener.sourceRanges());
      outside.ifPresent(range -> found.add(violation("the source range " + range, fix)));
    }
    unmetRequirement().ifPresent(found::add);
    return found;
  }

  /** Checks the floating IPs that the steps attach, or else the one that stays attached. */
  List<Problem> errors(List<Step> steps, List<String> attachedNetworks) {
    var networks = attachedNetworks;
    if (networks.isEmpty()
        && !input.vip().internal()
        && !Step.any(steps, FloatingIpAction.Detach.class)) {
      var portId =
          input.stayingLoadBalancer().map(LoadBalancer::vipPortId).orElse(input.vip().portId());
      networks =
          input.observed().floatingIps().stream()
              .filter(ip -> ip.isAttached() && ip.portId().equals(portId))
              .map(FloatingIp::floatingNetworkId)
              .toList();
    }
    for (var id : networks) {
      if (!lists().allowsFloatingNetwork(id)) {
        var move = ". To move a Service that has one, set floating-ip";
        var choice = idOf(policy.floatingNetworkIds());
        refuse("a floating IP from the network", id, choice, "floating-network-id", move);
      }
    }
    return found;
  }

  private Optional<Problem> unmetRequirement() {
    var existing = input.stayingLoadBalancer().map(LoadBalancer::vipAddresses);
    var vips =
        existing
            .map(all -> all.stream().flatMap(vip -> Cidr.parseOrHost(vip).stream()).toList())
            .orElse(placement.vipRanges());
    var routable = vips.stream().filter(vip -> !policy.isInternal(vip)).findFirst();
    boolean withoutFloatingIp = input.vip().internal() && !input.vip().internalRespelt();
    boolean internal = withoutFloatingIp && routable.isEmpty();
    boolean restricted =
        placement.ranges().unenforced().isEmpty()
            && input.listeners().stream()
                .allMatch(
                    listener ->
                        policy.isLimitedBy(listener.sourceRanges(), input.spec().vipFamilies()));
    var beInternal =
        withoutFloatingIp && routable.isPresent()
            ? "The Internet can reach a VIP in %s. Set subnet-id to a private subnet"
                .formatted(routable.get())
            : "Set service.beta.kubernetes.io/openstack-internal-load-balancer to \"true\"";
    var restrict =
        "spec.loadBalancerSourceRanges to %s, where they can be enforced."
            .formatted(
                policy.sourceRanges().isEmpty()
                    ? "fewer than all addresses"
                    : "ranges within " + listed(policy.sourceRanges()));
    return switch (policy.requirement()) {
      case NOTHING -> Optional.empty();
      case INTERNAL ->
          Optional.of(violation("a Service that is not internal", beInternal + "."))
              .filter(_ -> !internal);
      case SOURCE_RANGES ->
          Optional.of(violation("a port that is open to everyone", "Set " + restrict))
              .filter(_ -> !restricted);
      case INTERNAL_OR_SOURCE_RANGES ->
          Optional.of(
                  violation(
                      "a public port that is open to everyone", beInternal + ", or " + restrict))
              .filter(_ -> !internal && !restricted);
    };
  }

  private void checkCertificates(ListenerSpec listener) {
    for (var use : CertificateUse.of(listener)) {
      if (!policy.allowsCertificate(use.reference())) {
        found.add(
            violation(
                "the certificate " + Printable.line(use.reference(), 200),
                "Remove it from %s, or ask the cluster's operator to add it to certificate-refs."
                    .formatted(use.field().setting)));
      }
    }
  }

  private static String listed(List<Cidr> ranges) {
    return Phrases.atMost(10, ranges.stream().map(Cidr::toString).toList());
  }

  private boolean hasANode(String subnetId) {
    var ports = input.ask(new Lookup.ServerPorts());
    return input.nodes().stream()
        .flatMap(node -> ports.subnetsOf(node, node.internalAddresses()))
        .anyMatch(subnetId::equals);
  }

  /** An empty value lets the cloud choose. */
  private void refuse(String what, String value, String choice, String setting, String more) {
    var shown = value.isEmpty() ? "that the cloud would choose" : value;
    found.add(violation(what + " " + shown, "Set " + setting + " to " + choice + more + "."));
  }

  private PolicyLists lists() {
    return new PolicyLists(policy, input.answers());
  }

  private static String idOf(List<String> allowed) {
    return (PolicyLists.hasNames(allowed) ? "the ID of " : "") + oneOf(allowed);
  }

  private static String oneOf(List<String> allowed) {
    return (allowed.size() == 1 ? "" : "one of ") + Phrases.atMost(10, allowed);
  }

  private Problem violation(String what, String fix) {
    return new Problem(
        Reason.POLICY_VIOLATION,
        "The policy \"%s\" does not allow %s in the namespace %s."
            .formatted(policy.name(), what, input.owner().namespace()),
        fix);
  }
}
