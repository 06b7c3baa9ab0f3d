package occm.octavia.faults.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.model.Condition;
import occm.core.model.Ingress;
import occm.core.model.Service;
import occm.core.model.ServicePort;

/** Compares one Service with the cloud. */
final class ServiceComparison {
  private static final String NODE_RANGE = "10.0.0.0/20";

  private final Facts facts;
  private final DesiredService desired;
  private final Service.Spec spec;
  private final List<String> differences = new ArrayList<>();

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
      compareListener(listener);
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
    expect("security group", facts.groupOf(desired).isPresent(), facts.setup().groups());
    facts.groupOf(desired).ifPresent(this::compareGroup);
  }

  private void comparePublication(Item balancer) {
    var address = facts.cloud().addressOf(balancer);
    if (!desired.isInternalMisspelt()) {
      expect(
          "floating IP", facts.cloud().floatingIpOn(balancer).isPresent(), !desired.isInternal());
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
    expect("condition", desired.service().condition().map(Condition::status), Optional.of("True"));
  }

  private void compareListener(Item listener) {
    if (facts.setup().listenersRestrict()) {
      expect("allowed_cidrs", DesiredService.rangesOf(listener), desired.ranges());
    }
    expect(
        "connection_limit",
        listener.text("connection_limit"),
        or(desired.annotation("connection-limit"), "-1"));
    expect(
        "X-Forwarded-For",
        listener.json().path("insert_headers").has("X-Forwarded-For"),
        listener.text("protocol").equals("HTTP"));
    expect("listener's tag", listener.texts("tags").contains(desired.balancerName()), true);
  }

  private void comparePool(Item pool, ServicePort port) {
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
            or(desired.annotation("enable-health-monitor"), "" + facts.setup().monitors()));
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
                                DesiredService.addressOf(node) + ":" + port.nodePort())))
            .map(node -> DesiredService.addressOf(node) + ":" + port.nodePort())
            .collect(toSet()));
  }

  private void compareGroup(Item group) {
    var wanted = new HashSet<String>();
    for (var port : spec.ports()) {
      for (var range : facts.setup().isOvn() ? desired.ranges() : Set.of(NODE_RANGE)) {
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
      wanted.add("ingress tcp " + spec.healthCheckNodePort() + " " + NODE_RANGE);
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
