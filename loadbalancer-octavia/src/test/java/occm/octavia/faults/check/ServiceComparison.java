package occm.octavia.faults.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.model.Condition;
import occm.core.model.Ingress;
import occm.core.model.Service;
import occm.core.net.IpFamily;
import occm.octavia.faults.check.Setup.Option;

/** Compares one Service with the cloud. */
final class ServiceComparison {

  private final Facts facts;
  private final DesiredService desired;
  private final Service.Spec spec;
  private final Differences differences = new Differences();
  private final Set<String> unapplied = differences.unapplied;

  ServiceComparison(Facts facts, DesiredService desired) {
    this.facts = facts;
    this.desired = desired;
    this.spec = desired.service().spec();
  }

  Optional<String> difference() {
    facts
        .servingOf(desired)
        .ifPresentOrElse(
            this::compare,
            () ->
                differences.add(
                    "no load balancer answers at \"" + facts.addressOf(desired) + "\""));
    return differences.first();
  }

  /** Members follow the Nodes even while another setting is in error. */
  Optional<String> differenceInMembers() {
    facts
        .servingOf(desired)
        .ifPresent(
            balancer -> {
              for (var listener : facts.listenersOf(desired, balancer)) {
                desired
                    .portServedBy(listener)
                    .ifPresent(
                        port ->
                            balancer
                                .poolOf(listener)
                                .ifPresent(
                                    new PortComparison(facts, port, balancer, differences)
                                        ::compareMembers));
              }
            });
    return differences.first();
  }

  private void compare(Item balancer) {
    expect("status", balancer.status(), "ACTIVE");
    expect("conflict in the settings", desired.hasConflict(), false);
    expect("breach of the policy", new PolicyCheck(facts).isBrokenBy(desired), false);
    if (facts.owns(desired, balancer) && !desired.annotation("port-id").isEmpty()) {
      if (isAdoptedOnAnotherPort(balancer)) {
        expectReport("LoadBalancerChangeNeedsRecreate");
      } else {
        expect("VIP port", balancer.text("vip_port_id"), desired.annotation("port-id"));
      }
    }
    compareFlavor(balancer);
    compareOptions(balancer);
    compareSharing(balancer);
    facts
        .cloud()
        .balancer(facts.sharedId(desired))
        .ifPresent(host -> expect("load balancer", balancer.id(), host.id()));
    expect("user's tag", balancer.texts("tags").contains(desired.balancerName()), true);
    if (facts.owns(desired, balancer) && !balancer.text("name").equals(desired.inTreeName())) {
      expect("name", balancer.text("name"), desired.balancerName());
    }
    comparePublication(balancer);
    var listeners = facts.listenersOf(desired, balancer);
    expect(
        "listeners",
        listeners.stream()
            .map(listener -> listener.text("protocol") + " " + listener.text("protocol_port"))
            .collect(toSet()),
        desired.ports().stream()
            .map(port -> port.listenerProtocol() + " " + port.number())
            .collect(toSet()));
    for (var listener : listeners) {
      desired
          .portServedBy(listener)
          .ifPresent(
              port -> new PortComparison(facts, port, balancer, differences).compare(listener));
    }
    expect("security group", facts.groupOf(desired).isPresent(), facts.setup().has(Option.GROUPS));
    facts.groupOf(desired).ifPresent(group -> compareGroup(group, balancer));
    if (!facts.owns(desired, balancer) && !desired.annotation("load-balancer-tags").isEmpty()) {
      unapplied.add("LoadBalancerTagsIgnored");
    }
    if (facts.setupOn(balancer).isOvn() && spec.clientIpAffinity()) {
      unapplied.add("LoadBalancerAffinityIgnored");
    }

    compareCondition();
  }

  private void compareCondition() {
    var status = desired.service().condition().map(Condition::status).orElse("missing");
    if (unapplied.isEmpty()
        ? !status.equals("True")
        : !status.equals("False") || !unapplied.contains(desired.reason())) {
      differences.add(
          "the condition is %s %s, with %s unapplied"
              .formatted(status, desired.reason(), unapplied));
    }
  }

  /** Or put back on another, after its rebuild failed. */
  private boolean isAdoptedOnAnotherPort(Item balancer) {
    // A Service that is made again returns to the load balancer that its guests kept.
    return (facts.hasEvent(desired, "AdoptedLoadBalancer")
            || facts.otherUsers(desired, balancer) > 0)
        && !desired.annotation("port-id").equals(balancer.text("vip_port_id"));
  }

  private void compareSharing(Item balancer) {
    if (!desired.group().isEmpty()) {
      expect("group's tag", balancer.texts("tags").contains(desired.groupTag()), true);
    }
    if (new GroupCheck(facts).hasLeftItsGuests(desired, balancer)) {
      unapplied.add("LoadBalancerShared");
    }
    if (new InvitationCheck(facts).isUninvitedOn(desired, balancer)) {
      expect(
          "the warning that names share-with",
          facts.hasEvent(desired, InvitationCheck.REASON),
          true);
    }
  }

  private void compareFlavor(Item balancer) {
    var flavor = desired.annotation("flavor-id");
    if (flavor.isEmpty() || flavor.equals(balancer.text("flavor_id"))) {
      return;
    }
    if (facts.setupOn(balancer).isOvn()) {
      unapplied.add("LoadBalancerFlavorIgnored");
    } else if (facts.owns(desired, balancer)) {
      unapplied.add("LoadBalancerChangeNeedsRecreate");
    }
  }

  private void compareOptions(Item balancer) {
    boolean owns = facts.owns(desired, balancer);
    var provider = desired.annotation("lb-provider");
    boolean otherProvider =
        provider.isEmpty()
            ? owns
                && facts.setup().provider() != Setup.Provider.DEFAULT_OVN
                && facts.setupOn(balancer).isOvn() != facts.setup().isOvn()
            : !provider.equals(balancer.text("provider"));
    if (otherProvider || (desired.isDualStack() && balancer.vips().size() == 1)) {
      unapplied.add(owns ? "LoadBalancerChangeNeedsRecreate" : "LoadBalancerSettingIgnored");
    }
    var pinned = desired.annotation(DesiredService.FLOATING_IP);
    boolean hasPinned = pinned.isEmpty() || pinned.equals(facts.cloud().addressOf(balancer));
    if (owns) {
      boolean isProtected = desired.isProtected() || ProtectionCheck.isProtectedByAGuest(balancer);
      expect("protection", balancer.texts("tags").contains("occm_protected"), isProtected);
      facts
          .cloud()
          .floatingIpOn(balancer)
          .map(ip -> ip.texts("tags"))
          .filter(tags -> !tags.contains("occm_keep") && !isProtected && !desired.isIpv6())
          .ifPresent(
              tags ->
                  expect("protection of the floating IP", tags.contains("occm_protected"), false));
      expect("floating-ip applied", hasPinned || balancer.hasIpv6Vip(), true);
      return;
    }
    // The Services of a group's own namespace are equals.
    boolean isEqual = !desired.group().isEmpty() && !desired.isInAnothersGroup();
    expect(
        "the guest's protection",
        balancer.texts("tags").contains("occm_protected_by_" + desired.uid()),
        isEqual && desired.isProtected());
    if ((desired.isProtected() && !isEqual) || !hasPinned) {
      unapplied.add("LoadBalancerSettingIgnored");
    }
  }

  private void comparePublication(Item balancer) {
    var families = facts.familiesOn(desired, balancer);
    var addresses =
        Stream.concat(spec.families().stream(), families.stream())
            .distinct()
            .filter(families::contains)
            .map(
                family ->
                    family == IpFamily.IPV4
                        ? facts.cloud().addressOf(balancer)
                        : balancer.vips().getLast())
            .toList();
    var address = families.size() == 2 ? facts.cloud().addressOf(balancer) : addresses.getFirst();
    if (!desired.isInternalMisspelt()) {
      expect(
          "floating IP",
          facts.cloud().floatingIpOn(balancer).isPresent(),
          !desired.isInternal()
              && (families.contains(IpFamily.IPV4) || keepsItForGuests(balancer)));
    } else if (facts.cloud().floatingIpOn(balancer).isPresent()) {
      expectReport("LoadBalancerStillPublic");
    }
    var hostname = desired.annotation("hostname");
    var mode =
        desired.ports().stream()
                .anyMatch(
                    port -> port.hasProxyProtocol() || port.listenerProtocol().contains("HTTP"))
            ? "Proxy"
            : "VIP";
    expect(
        "ingress",
        desired.service().ingress(),
        hostname.isEmpty()
            ? addresses.stream().map(one -> new Ingress(one, "", mode)).toList()
            : List.of(new Ingress("", hostname, "")));
    if (!spec.loadBalancerIp().isEmpty() && !spec.loadBalancerIp().equals(address)) {
      expect(
          "loadBalancerIP ignored on a load balancer with no past",
          facts.truth().joinable.contains(balancer.id()),
          true);
      expectReport("LoadBalancerChangeNeedsRecreate");
    }
    if (!facts.setup().has(Option.POD_MEMBERS)
        && desired.ports().stream()
            .anyMatch(
                port ->
                    port.isBlind(facts.setupOn(balancer)) && port.asksForMonitor(facts.setup()))) {
      expectReport("LoadBalancerLocalWithoutMonitor");
    }
    if (facts.cannotRestrict(desired)) {
      expectReport("LoadBalancerSourceRangesIgnored");
    }
    if (!facts.truth().annotationsWereStripped) {
      expect("load-balancer-id", desired.annotation("load-balancer-id"), balancer.id());
      expect("load-balancer-address", desired.annotation("load-balancer-address"), address);
    }
    expect("finalizer", desired.service().hasFinalizer(), true);
  }

  /** A host that has given up IPv4 leaves its floating IP to those who publish it. */
  private boolean keepsItForGuests(Item balancer) {
    return facts.otherUsers(desired, balancer) > 0
        && facts.cloud().floatingIpOn(balancer).isPresent();
  }

  private void compareGroup(Item group, Item balancer) {
    var wanted = new HashSet<String>();
    var hosts = new DesiredMembers(facts, desired, balancer).nodes();
    // Only a pod shows which port is to be opened.
    for (var port :
        desired.hasPodMembers() && hosts.isEmpty() ? List.<DesiredPort>of() : desired.ports()) {
      var nodeRanges =
          facts.memberFamilies(port, balancer).stream()
              .map(family -> family == IpFamily.IPV6 ? "fd00:10::/64" : "10.0.0.0/20")
              .collect(toSet());
      var clients =
          port.isRestricted() ? port.ranges() : port.clientsOf(facts.familiesOn(desired, balancer));
      for (var range : facts.setupOn(balancer).isOvn() ? clients : nodeRanges) {
        wanted.add("ingress " + (port.isTcp() ? "tcp " : "udp ") + port.memberPort() + " " + range);
      }
      if (desired.hasHealthCheckPort()) {
        nodeRanges.forEach(
            range -> wanted.add("ingress tcp " + spec.healthCheckNodePort() + " " + range));
      }
    }
    expect(
        "rules",
        group.items("security_group_rules").stream()
            .map(
                rule ->
                    Stream.of("direction", "protocol", "port_range_min", "remote_ip_prefix")
                        .map(rule::text)
                        .collect(joining(" ")))
            .collect(toSet()),
        wanted);
    if (!facts.lacksNodes(desired)) {
      expect(
          "ports in the group",
          facts.cloud().ports().stream()
              .filter(port -> port.texts("security_groups").contains(group.id()))
              .map(Item::id)
              .collect(toSet()),
          hosts.stream()
              .flatMap(node -> facts.cloud().portOf(node).stream())
              .map(Item::id)
              .collect(toSet()));
    }
  }

  /** For what is rightly left as it is, since changing it would cut traffic. */
  private void expectReport(String reason) {
    expect("the event " + reason, facts.hasEvent(desired, reason), true);
    unapplied.add(reason);
  }

  private void expect(String what, Object actual, Object wanted) {
    differences.expect(what, actual, wanted);
  }
}
