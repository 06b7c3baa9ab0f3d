package occm.octavia.plan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occm.core.net.Ip;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.text.Printable;
import occm.octavia.model.Addresses;
import occm.octavia.model.Endpoint;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.Lookup;
import occm.octavia.model.PortView;
import occm.octavia.model.StateAnnotation;
import occm.octavia.ownership.Claim;
import occm.openstack.barbican.Barbican;
import occm.openstack.network.Port;
import occm.openstack.network.SecurityGroup;
import occm.openstack.network.Subnet;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;

/**
 * Resolves the settings that name things in the cloud, and detects the subnets that are not set.
 */
record PlacementPlanner(PlanInput input, Answers answers, List<Problem> errors) {
  Placement plan() {
    var vip = input.vip();
    var existing = input.claims().target().map(Claim::loadBalancer);
    boolean creating = input.staying().isEmpty();
    var vipSubnets = vipSubnets();
    var vipRanges = Placement.rangesOf(vipSubnets);
    var memberSubnet =
        memberSubnet()
            .map(
                subnet ->
                    new Placement.MemberSubnet(subnet.id(), Placement.rangesOf(List.of(subnet))));
    input.spec().listeners().stream()
        .map(ListenerSpec::tlsRef)
        .filter(ref -> !ref.isEmpty())
        .distinct()
        .forEach(this::checkCertificate);

    Optional<Placement.Floating> floating = Optional.empty();
    if (vip.wantsFloatingIp() && input.claims().target().map(Claim::isHost).orElse(true)) {
      boolean needed = creating || existing.flatMap(input.observed()::floatingIpOn).isEmpty();
      // A floating IP that already serves is only compared with the settings, so a bad setting is
      // no error.
      var chooser =
          new FloatingNetworkPlanner(vip.floating(), answers, needed ? errors : new ArrayList<>());
      floating = chooser.plan(vipSubnets, needed);
    }

    // Unless it is told the subnet, Octavia refuses a dual-stack port, and takes IPv4 from a
    // dual-stack network.
    boolean byPort = !vip.portId().isEmpty();
    boolean detected =
        creating
            && !vipSubnets.isEmpty()
            && ((byPort || vip.networkId().isEmpty())
                ? vipSubnets.size() == 1
                : vip.family() == IpFamily.IPV6);
    var members =
        MemberAddresses.of(input, memberSubnet.orElse(new Placement.MemberSubnet("", vipRanges)));
    boolean wantsAddress = creating && (input.saved().isPublished() || vip.requested().isPresent());
    return new Placement(
        detected ? vipSubnets.getFirst().id() : byPort ? "" : vip.subnetId(),
        vipRanges,
        wantsAddress ? takenAddresses(vipSubnets, existing) : Set.of(),
        members,
        floating,
        statelessPortIds(members));
  }

  /** The existing VIP's subnet, or those from which a new one may come. */
  List<Subnet> vipSubnets() {
    var existing = input.staying().map(claim -> claim.loadBalancer().vipSubnetId());
    return existing.isPresent()
        ? answers.subnet(existing.get()).stream().toList()
        : newVipSubnets();
  }

  /** Neutron lets no port have both kinds of group, so one group tells a port's kind. */
  private Set<String> statelessPortIds(MemberAddresses members) {
    var own = input.observed().groups().stream().map(SecurityGroup::id).toList();
    return members.all().stream()
        .filter(_ -> input.settings().manageGroups())
        .flatMap(member -> input.observed().ports().of(member.node()).stream())
        .filter(
            port ->
                !port.securityGroups().isEmpty()
                    && Collections.disjoint(port.securityGroups(), own))
        .filter(
            port ->
                answers.get(new Lookup.IsStatelessGroup(Collections.min(port.securityGroups()))))
        .map(Port::id)
        .collect(toSet());
  }

  private List<Subnet> newVipSubnets() {
    var vip = input.vip();
    if (!vip.portId().isEmpty()) {
      var port = answers.get(new Lookup.PortById(vip.portId()));
      if (port.isEmpty()) {
        errors.add(Problems.notFound("port", vip.portId(), "port-id"));
      }
      var fixedIps = port.map(Port::fixedIps).orElse(List.of());
      return ofVipFamily(fixedIps.stream().flatMap(ip -> answers.subnet(ip.subnetId()).stream()));
    }
    if (!vip.subnetId().isEmpty()) {
      return requireSubnet(vip.subnetId(), "subnet-id").stream().toList();
    }
    if (!vip.networkId().isEmpty()) {
      return ofVipFamily(answers.subnetsOf(vip.networkId()).stream());
    }
    var detected = subnetOfNodes().flatMap(answers::subnet);
    if (detected.isEmpty() && input.spec().members().noneEligible().isEmpty()) {
      errors.add(
          new Problem(
              "SubnetUnknown",
              "No Node has an %s address on a Neutron port, so the subnet cannot be detected."
                  .formatted(input.spec().members().family()),
              "Wait until a Node is initialised, or set subnet-id."));
    }
    return detected.stream().toList();
  }

  /** The one that is set, else that of the existing members, else that of the Nodes. */
  private Optional<Subnet> memberSubnet() {
    var id = input.spec().members().subnetId();
    // An invalid setting, such as an unknown class, may be the one that should name the subnet.
    if (!id.isEmpty() && input.request().errors().isEmpty()) {
      var named =
          requireSubnet(id, id.equals(input.vip().subnetId()) ? "subnet-id" : "member-subnet-id");
      if (named.isPresent()) {
        return named;
      }
    }
    var members = input.claims().target().map(Claim::members).orElse(List.of());
    return commonest(members.stream().map(Member::subnetId))
        .or(() -> input.vip().networkId().isEmpty() ? subnetOfNodes() : Optional.empty())
        .flatMap(answers::subnet);
  }

  private Optional<String> subnetOfNodes() {
    var selected = input.spec().members().endpoints();
    var nodes = selected.isEmpty() ? input.request().cluster().servers() : selected;
    var ports = answers.get(new Lookup.ServerPorts());
    return commonest(nodes.stream().flatMap(node -> subnetsOf(node, ports.of(node)).limit(1)));
  }

  private Stream<String> subnetsOf(Endpoint node, List<Port> ports) {
    return node.addresses(input.spec().members().family()).stream()
        .flatMap(
            address -> ports.stream().flatMap(port -> PortView.subnetOf(port, address).stream()));
  }

  /**
   * {@link CertificateGuard} watches one that a listener already has, unless that listener is about
   * to be rebuilt.
   */
  private void checkCertificate(String url) {
    var listeners = input.staying().map(Claim::listeners).orElse(List.of());
    if (!input.settings().checkCertificates()
        || listeners.stream().map(Listener::defaultTlsContainerRef).anyMatch(url::equals)) {
      return;
    }
    var cause = "default-tls-container-ref is \"%s\"".formatted(Printable.line(url, 200));
    var reference = Barbican.Reference.parse(url);
    if (reference.isEmpty()) {
      errors.add(
          new Problem(
              "InvalidSetting", cause + ".", "It must end in containers/<ID> or secrets/<ID>."));
      return;
    }
    var found = answers.get(new Lookup.CertificateState(reference.get(), true));
    switch (found.state()) {
      case USABLE -> {}
      case WRONG_FORMAT ->
          errors.add(
              new Problem(
                  "CertificateUnusable",
                  cause + ", which Octavia would refuse. " + found.detail(),
                  "Store the certificate and its key as one PKCS12 secret without a passphrase, and use that secret's reference."));
      case MISSING, FORBIDDEN, UNREACHABLE ->
          errors.add(
              new Problem(
                  "CertificateUnavailable",
                  cause + ", which could not be read: " + found.detail(),
                  "Check the reference, or set container-store = external if it is not Barbican's."));
    }
  }

  private Set<String> takenAddresses(List<Subnet> subnets, Optional<LoadBalancer> replaced) {
    var ownPorts = List.of(replaced.map(LoadBalancer::vipPortId).orElse(""), input.vip().portId());
    var networkIds = subnets.stream().map(Subnet::networkId).toList();
    var wanted =
        Stream.of(
                input.vip().requested(),
                input.publishedAddress(),
                input.saved().signed(StateAnnotation.MOVING_FROM),
                replaced.map(LoadBalancer::vipAddress))
            .flatMap(Optional::stream)
            .filter(address -> Placement.isWithin(Placement.rangesOf(subnets), address))
            .flatMap(address -> Ip.parse(address).stream())
            .collect(toSet());
    return answers.get(new Lookup.PortsAt(networkIds, wanted)).stream()
        .filter(port -> !ownPorts.contains(port.id()))
        .flatMap(port -> port.fixedIps().stream())
        .map(fixed -> Addresses.canonical(fixed.ipAddress()))
        .collect(toSet());
  }

  private Optional<Subnet> requireSubnet(String id, String setting) {
    var found = answers.subnet(id);
    if (found.isEmpty()) {
      errors.add(Problems.notFound("subnet", id, setting));
    }
    return found;
  }

  /** Those of the Service's family, or all if there is none. */
  private List<Subnet> ofVipFamily(Stream<Subnet> subnets) {
    var all = subnets.toList();
    var family = input.spec().members().family();
    var matching =
        all.stream().filter(subnet -> Addresses.familyOf(subnet.cidr()) == family).toList();
    return matching.isEmpty() ? all : matching;
  }

  /** Ties go to the lowest ID, so that every reconcile agrees. */
  private static Optional<String> commonest(Stream<String> ids) {
    var counts =
        ids.filter(id -> !id.isEmpty())
            .collect(groupingBy(id -> id, TreeMap::new, Collectors.counting()));
    return counts.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
  }
}
