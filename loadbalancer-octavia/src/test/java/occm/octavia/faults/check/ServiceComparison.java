package occm.octavia.faults.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import occm.core.model.Condition;
import occm.core.model.Ingress;
import occm.core.model.Service;
import occm.core.model.ServicePort;
import occm.octavia.faults.check.Setup.Option;

/** Compares one Service with the cloud. */
final class ServiceComparison {

  private final Facts facts;
  private final DesiredService desired;
  private final Service.Spec spec;
  private final List<String> differences = new ArrayList<>();

  /** Reasons why it is not Ready although the controller has done all that it may. */
  private final Set<String> unapplied = new TreeSet<>();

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
    return differences.stream().findFirst();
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
                                .ifPresent(pool -> compareMembers(pool, port)));
              }
            });
    return differences.stream().findFirst();
  }

  private void compare(Item balancer) {
    expect("status", balancer.status(), "ACTIVE");
    if (facts.owns(desired, balancer) && !desired.annotation("port-id").isEmpty()) {
      expect("VIP port", balancer.text("vip_port_id"), desired.annotation("port-id"));
    }
    compareFlavor(balancer);
    facts
        .cloud()
        .balancer(facts.truth().shares.getOrDefault(desired.uid(), ""))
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
        spec.ports().stream()
            .map(port -> desired.listenerProtocol(port) + " " + port.port())
            .collect(toSet()));
    for (var listener : listeners) {
      compareListener(balancer, listener);
      desired
          .portServedBy(listener)
          .ifPresent(
              port ->
                  balancer
                      .poolOf(listener)
                      .ifPresentOrElse(
                          pool -> comparePool(pool, port),
                          () -> differences.add(listener + " has no pool")));
    }
    expect("security group", facts.groupOf(desired).isPresent(), facts.setup().has(Option.GROUPS));
    facts.groupOf(desired).ifPresent(this::compareGroup);
    if (!facts.owns(desired, balancer) && !desired.annotation("load-balancer-tags").isEmpty()) {
      unapplied.add("LoadBalancerTagsIgnored");
    }
    if (facts.setup().isOvn() && spec.clientIpAffinity()) {
      unapplied.add("LoadBalancerAffinityIgnored");
    }
    if (facts.setup().isOvn() && !desired.annotation("connection-limit").isEmpty()) {
      unapplied.add("LoadBalancerConnectionLimitIgnored");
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

  private void compareFlavor(Item balancer) {
    var flavor = desired.annotation("flavor-id");
    if (!flavor.isEmpty() && !flavor.equals(balancer.text("flavor_id"))) {
      unapplied.add(
          facts.setup().isOvn() ? "LoadBalancerFlavorIgnored" : "LoadBalancerChangeNeedsRecreate");
    }
  }

  private void comparePublication(Item balancer) {
    var address = facts.cloud().addressOf(balancer);
    if (!desired.isInternalMisspelt()) {
      expect(
          "floating IP",
          facts.cloud().floatingIpOn(balancer).isPresent(),
          !desired.isInternal() && !balancer.hasIpv6Vip());
    } else if (facts.cloud().floatingIpOn(balancer).isPresent()) {
      expectReport("LoadBalancerStillPublic");
    }
    var hostname = desired.annotation("hostname");
    var mode = desired.annotation("proxy-protocol").isEmpty() ? "VIP" : "Proxy";
    expect(
        "ingress",
        desired.service().ingress(),
        List.of(
            hostname.isEmpty() ? new Ingress(address, "", mode) : new Ingress("", hostname, "")));
    if (!spec.loadBalancerIp().isEmpty() && !spec.loadBalancerIp().equals(address)) {
      expect(
          "loadBalancerIP ignored on a load balancer with no past",
          facts.truth().joinable.contains(balancer.id()),
          true);
      expectReport("LoadBalancerChangeNeedsRecreate");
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

  private void compareListener(Item balancer, Item listener) {
    expect("status of " + listener, listener.status(), "ACTIVE");
    if (!listener.isEnabled()) {
      unapplied.add("Disabled");
    }
    boolean tcp = !listener.text("protocol").equals("UDP");
    var certificate = listener.text("default_tls_container_ref");
    expect("certificate", certificate, tcp ? desired.annotation(DesiredService.CERTIFICATE) : "");
    expect("certificate deleted", facts.truth().deletedCertificates.contains(certificate), false);
    if (facts.setup().listenersRestrict()) {
      expect("allowed_cidrs", DesiredService.rangesOf(listener), desired.rangesOn(balancer));
    }
    expect(
        "connection_limit",
        listener.text("connection_limit"),
        or(desired.annotation("connection-limit"), "-1"));
    expect(
        "X-Forwarded-For",
        listener.json().path("insert_headers").has("X-Forwarded-For"),
        tcp && desired.annotation("x-forwarded-for").equals("true"));
    expect("listener's tag", listener.texts("tags").contains(desired.balancerName()), true);
  }

  private void comparePool(Item pool, ServicePort port) {
    Stream.of(Stream.of(pool), pool.items("members").stream(), pool.item("healthmonitor").stream())
        .flatMap(children -> children)
        .forEach(child -> expect("status of " + child, child.status(), "ACTIVE"));
    if (pool.hasNoUsableMember()) {
      unapplied.add("NoMembers");
    }
    expect("pool's protocol", pool.text("protocol"), desired.poolProtocol(port));
    expect(
        "lb_algorithm",
        pool.text("lb_algorithm"),
        or(
            desired.annotation("lb-method"),
            facts.setup().isOvn() ? "SOURCE_IP_PORT" : "ROUND_ROBIN"));
    expect(
        "session_persistence",
        pool.item("session_persistence").isPresent(),
        spec.clientIpAffinity());
    compareMembers(pool, port);

    boolean monitored =
        Boolean.parseBoolean(
            or(
                desired.annotation("enable-health-monitor"),
                "" + facts.setup().has(Option.MONITORS)));
    boolean udp = port.protocol() == ServicePort.Protocol.UDP;
    boolean http =
        monitored
            && spec.localTraffic()
            && !facts.setup().isOvn()
            && (!udp || facts.setup().provider() == Setup.Provider.AMPHORA);
    var type = http ? "HTTP" : udp ? "UDP-CONNECT" : "TCP";
    expect(
        "monitor",
        pool.item("healthmonitor")
            .map(monitor -> monitor.text("type") + " " + monitor.text("delay")),
        Optional.of(type + " " + or(desired.annotation("health-monitor-delay"), "5"))
            .filter(_ -> monitored));
    for (var member : pool.items("members")) {
      expect(
          "monitor_port", member.text("monitor_port"), http ? "" + spec.healthCheckNodePort() : "");
    }
  }

  private void compareMembers(Item pool, ServicePort port) {
    var actual =
        pool.items("members").stream()
            .map(member -> member.text("address") + ":" + member.text("protocol_port"))
            .collect(toSet());
    expect(
        "members of " + pool,
        actual,
        facts.nodes().stream()
            .filter(
                node ->
                    desired.selects(node)
                        || (!facts.anyNodeIsEligible()
                            && actual.contains(
                                desired.memberAddress(node) + ":" + port.nodePort())))
            .map(node -> desired.memberAddress(node) + ":" + port.nodePort())
            .collect(toSet()));
  }

  private void compareGroup(Item group) {
    var wanted = new HashSet<String>();
    var nodeRange = desired.isIpv6() ? "fd00:10::/64" : "10.0.0.0/20";
    var clients = desired.isIpv6() && !desired.isRestricted() ? Set.of("::/0") : desired.ranges();
    for (var port : spec.ports()) {
      for (var range : facts.setup().isOvn() ? clients : Set.of(nodeRange)) {
        wanted.add(
            "ingress "
                + port.protocol().name().toLowerCase(Locale.ROOT)
                + " "
                + port.nodePort()
                + " "
                + range);
      }
    }
    if (spec.localTraffic()) {
      wanted.add("ingress tcp " + spec.healthCheckNodePort() + " " + nodeRange);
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
    if (facts.anyNodeIsEligible()) {
      expect(
          "ports in the group",
          facts.cloud().ports().stream()
              .filter(port -> port.texts("security_groups").contains(group.id()))
              .map(Item::id)
              .collect(toSet()),
          facts.nodes().stream()
              .filter(desired::selects)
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
    if (!actual.equals(wanted)) {
      differences.add(what + " is " + actual + ", not " + wanted);
    }
  }

  private static String or(String value, String fallback) {
    return value.isEmpty() ? fallback : value;
  }
}
