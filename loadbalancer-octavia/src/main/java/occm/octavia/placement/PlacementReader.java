package occm.octavia.placement;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.text.Printable;
import occm.core.time.Timekeeper;
import occm.octavia.observed.Addresses;
import occm.octavia.observed.Cloud;
import occm.octavia.observed.Observed;
import occm.octavia.observed.PortView;
import occm.octavia.observed.Subject;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Claims;
import occm.openstack.api.OpenStackException;
import occm.openstack.network.Subnet;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;

/** Looks up what a Service's settings name. Nearly all of it comes from caches. */
public final class PlacementReader {
  private final Cloud cloud;
  private final FloatingNetworks floatingNetworks;

  public PlacementReader(Cloud cloud, Timekeeper time) {
    this.cloud = cloud;
    this.floatingNetworks = new FloatingNetworks(cloud, time);
  }

  public Placement read(Subject subject, Observed observed, Claims claims) {
    var errors = new ArrayList<Problem>();
    var vip = subject.settings().vip();
    var existing = claims.target().map(Claim::loadBalancer);
    boolean creating = claims.target().filter(claim -> !claim.isToBeRecreated(subject)).isEmpty();
    var vipSubnets =
        creating
            ? vipSubnets(subject, errors)
            : existing.flatMap(root -> cloud.subnets().find(root.vipSubnetId())).stream().toList();
    var vipRanges = vipSubnets.stream().flatMap(subnet -> subnet.range().stream()).toList();
    var members = memberSubnet(subject, claims, vipRanges, errors);
    checkCertificate(subject, claims, errors);

    Optional<Placement.Floating> floating = Optional.empty();
    if (!vip.internal()
        && subject.service().spec().family() == IpFamily.IPV4
        && claims.target().map(Claim::isOwner).orElse(true)) {
      boolean needed = creating || existing.flatMap(observed::floatingIpOn).isEmpty();
      // One that already serves is only compared with the settings, so a bad one blocks nothing.
      floating =
          floatingNetworks.choose(
              subject.settings().floating(),
              vipSubnets,
              needed,
              needed ? errors : new ArrayList<>());
    }
    // Octavia refuses a dual-stack port unless it is told the subnet.
    boolean detected =
        creating
            && vipSubnets.size() == 1
            && (!vip.portId().isEmpty() || vip.networkId().isEmpty());
    return new Placement(
        detected ? vipSubnets.getFirst().id() : vip.portId().isEmpty() ? vip.subnetId() : "",
        vipRanges,
        creating && (subject.isPublished() || vip.requested().isPresent())
            ? takenAddresses(vipSubnets, existing, vip.portId())
            : Set.of(),
        members,
        floating,
        List.copyOf(errors));
  }

  private List<Subnet> vipSubnets(Subject subject, List<Problem> errors) {
    var vip = subject.settings().vip();
    if (!vip.portId().isEmpty()) {
      var port = cloud.ports().find(vip.portId());
      if (port.isEmpty()) {
        errors.add(notFound("port", vip.portId(), "port-id"));
      }
      return port.stream()
          .flatMap(found -> found.fixedIps().stream())
          .flatMap(fixed -> cloud.subnets().find(fixed.subnetId()).stream())
          .filter(subnet -> isOfFamily(subnet, subject))
          .toList();
    }
    if (!vip.subnetId().isEmpty()) {
      return subnet(vip.subnetId(), "subnet-id", errors).stream().toList();
    }
    if (!vip.networkId().isEmpty()) {
      return cloud.subnets().ofNetwork(vip.networkId()).stream()
          .filter(subnet -> isOfFamily(subnet, subject))
          .toList();
    }
    var detected = subnetOfNodes(subject).flatMap(cloud.subnets()::find);
    if (detected.isEmpty() && subject.hasEligibleNode()) {
      errors.add(
          new Problem(
              "SubnetUnknown",
              "No Node has an %s address on a Neutron port, so the subnet cannot be detected."
                  .formatted(subject.service().spec().family()),
              "Wait until a Node is initialised, or set subnet-id."));
    }
    return detected.stream().toList();
  }

  private Placement.MemberSubnet memberSubnet(
      Subject subject, Claims claims, List<Cidr> vipRanges, List<Problem> errors) {
    var settings = subject.settings();
    // A setting in error, such as the class, may be the one that names the subnet.
    var chosen =
        Optional.of(settings.pools().memberSubnetId())
            .filter(id -> !id.isEmpty() && settings.errors().isEmpty())
            .flatMap(
                id ->
                    subnet(
                        id,
                        id.equals(settings.vip().subnetId()) ? "subnet-id" : "member-subnet-id",
                        errors))
            .or(
                () ->
                    commonest(
                            claims.target().stream()
                                .flatMap(claim -> claim.members().stream())
                                .map(Member::subnetId))
                        .or(
                            () ->
                                settings.vip().networkId().isEmpty()
                                    ? subnetOfNodes(subject)
                                    : Optional.empty())
                        .flatMap(cloud.subnets()::find));
    return chosen
        .map(subnet -> new Placement.MemberSubnet(subnet.id(), subnet.range().stream().toList()))
        .orElse(new Placement.MemberSubnet("", vipRanges));
  }

  private Optional<String> subnetOfNodes(Subject subject) {
    var selected = subject.selectedNodes();
    var ports = cloud.portIndex().covering(subject.nodes());
    return commonest(
        (selected.isEmpty() ? subject.nodes() : selected)
            .stream()
                .flatMap(
                    node ->
                        Addresses.of(node, subject.service().spec().family()).stream()
                            .flatMap(
                                address ->
                                    ports.of(node).stream()
                                        .flatMap(port -> PortView.subnetOf(port, address).stream()))
                            .limit(1)));
  }

  /** Asked only before a listener gets the certificate, so Barbican's outage stops nothing else. */
  private void checkCertificate(Subject subject, Claims claims, List<Problem> errors) {
    var reference = subject.settings().listeners().handling().tlsRef();
    if (reference.isEmpty()
        || !subject.clusterSettings().checkCertificates()
        || claims.target().stream()
            .flatMap(claim -> claim.listeners().stream())
            .anyMatch(listener -> listener.defaultTlsContainerRef().equals(reference))) {
      return;
    }
    var cause = "default-tls-container-ref is \"%s\"".formatted(Printable.line(reference, 200));
    var segments = List.of(reference.split("/", -1)).reversed();
    if (segments.size() < 2
        || !Set.of("containers", "secrets").contains(segments.get(1))
        || !segments.getFirst().matches("[\\w-]+")) {
      errors.add(
          new Problem(
              "InvalidSetting", cause + ".", "It must end in containers/<ID> or secrets/<ID>."));
      return;
    }
    try {
      cloud.barbican().require(segments.get(1), segments.getFirst());
    } catch (OpenStackException failure) {
      errors.add(
          new Problem(
              "CertificateUnavailable",
              cause + ", which could not be read: " + failure.problem().cause(),
              "Check the reference, or set container-store = external if it is not Barbican's."));
    }
  }

  private Set<String> takenAddresses(
      List<Subnet> subnets, Optional<LoadBalancer> replaced, String givenPortId) {
    var ownPorts = List.of(replaced.map(LoadBalancer::vipPortId).orElse(""), givenPortId);
    return cloud.ports().onNetworks(subnets.stream().map(Subnet::networkId).toList()).stream()
        .filter(port -> !ownPorts.contains(port.id()))
        .flatMap(port -> port.fixedIps().stream())
        .map(fixed -> Addresses.canonical(fixed.ipAddress()))
        .collect(toSet());
  }

  private Optional<Subnet> subnet(String id, String setting, List<Problem> errors) {
    var found = cloud.subnets().find(id);
    var problem = notFound("subnet", id, setting);
    if (found.isEmpty() && !errors.contains(problem)) {
      errors.add(problem);
    }
    return found;
  }

  static Problem notFound(String kind, String id, String setting) {
    return new Problem(
        "InvalidSetting",
        "%s is \"%s\", but the project can see no such %s.".formatted(setting, id, kind),
        "Correct the annotation or cloud.conf.");
  }

  private static boolean isOfFamily(Subnet subnet, Subject subject) {
    return Addresses.familyOf(subnet.cidr()) == subject.service().spec().family();
  }

  /** Ties go to the lowest, so that every reconcile agrees. */
  private static Optional<String> commonest(Stream<String> ids) {
    return ids
        .filter(id -> !id.isEmpty())
        .collect(groupingBy(id -> id, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }
}
