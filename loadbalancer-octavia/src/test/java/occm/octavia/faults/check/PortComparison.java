package occm.octavia.faults.check;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares one port of a Service with its listener, pool, members and monitor. */
record PortComparison(Facts facts, DesiredPort port, Item balancer, Differences differences) {
  void compare(Item listener) {
    compareListener(listener);
    compareTls(listener);
    balancer
        .poolOf(listener)
        .ifPresentOrElse(this::comparePool, () -> differences.add(listener + " has no pool"));
  }

  void compareMembers(Item pool) {
    new DesiredMembers(facts, port.desired(), balancer).compare(port, pool, differences);
  }

  private void compareListener(Item listener) {
    differences.expect("status of " + listener, listener.status(), "ACTIVE");
    if (!listener.isEnabled()) {
      differences.unapplied.add("Disabled");
    }
    if (facts.setupOn(balancer).listenersRestrict()) {
      var families = facts.familiesOn(port.desired(), balancer);
      differences.expect(
          "allowed_cidrs", DesiredPort.admittedBy(listener, families), port.clientsOf(families));
    }
    var limit = port.setting("connection-limit");
    differences.expect("connection_limit", listener.text("connection_limit"), or(limit, "-1"));
    if (facts.setupOn(balancer).isOvn() && !limit.isEmpty()) {
      differences.unapplied.add("LoadBalancerConnectionLimitIgnored");
    }
    differences.expect(
        "insert_headers",
        DesiredPort.HEADERS.stream()
            .filter(listener.json().path("insert_headers")::has)
            .collect(toSet()),
        port.headers());
    differences.expect(
        "listener's tag", listener.texts("tags").contains(port.desired().balancerName()), true);
  }

  private void compareTls(Item listener) {
    // CopyCheck compares the copies of Secrets.
    if (port.tcpSetting("tls-secrets").isEmpty()) {
      differences.expect(
          "certificate", listener.text("default_tls_container_ref"), port.certificate());
    }
    differences.expect(
        "client authentication",
        listener.text("client_authentication").equals("MANDATORY"),
        !port.tlsSetting("client-ca-secret").isEmpty());
    differences.expect(
        "SNI certificates",
        String.join(",", listener.texts("sni_container_refs")),
        port.tlsSetting(DesiredService.SNI));
    differences.expect(
        "certificate deleted",
        Collections.disjoint(facts.truth().deletedCertificates, listener.certificates()),
        true);
    var versions = String.join(",", listener.texts("tls_versions"));
    var wanted = port.tlsSetting("tls-versions");
    if (wanted.isEmpty()) {
      // Octavia's default, or what someone set by hand.
      differences.expect(
          "tls_versions left behind", versions.equals(DesiredService.TLS_VERSION), false);
    } else {
      differences.expect("tls_versions", versions, wanted);
    }
  }

  private void comparePool(Item pool) {
    Stream.of(Stream.of(pool), pool.items("members").stream(), pool.item("healthmonitor").stream())
        .flatMap(children -> children)
        .forEach(child -> differences.expect("status of " + child, child.status(), "ACTIVE"));
    if (pool.hasNoUsableMember()) {
      differences.unapplied.add("NoMembers");
    }
    differences.expect("pool's protocol", pool.text("protocol"), port.poolProtocol());
    differences.expect(
        "lb_algorithm",
        pool.text("lb_algorithm"),
        or(
            port.setting("lb-method"),
            facts.setupOn(balancer).isOvn() ? "SOURCE_IP_PORT" : "ROUND_ROBIN"));
    differences.expect(
        "session_persistence",
        pool.item("session_persistence").isPresent(),
        port.desired().service().spec().clientIpAffinity());
    differences.expect(
        "tls_enabled",
        or(pool.text("tls_enabled"), "false"),
        or(port.tlsSetting("backend-tls"), "false"));
    compareMembers(pool);
    compareMonitor(pool);
  }

  private void compareMonitor(Item pool) {
    var spec = port.desired().service().spec();
    var setup = facts.setupOn(balancer);
    boolean monitored = port.isMonitored(setup);
    boolean asksKubeProxy =
        monitored
            && port.desired().hasHealthCheckPort()
            && port.probeType().isEmpty()
            && !setup.isOvn()
            && (port.isTcp() || setup.provider() == Setup.Provider.AMPHORA);
    var type = or(port.probeType(), asksKubeProxy ? "HTTP" : port.isTcp() ? "TCP" : "UDP-CONNECT");
    var monitor = pool.item("healthmonitor");
    differences.expect(
        "monitor",
        monitor.map(found -> found.text("type") + " " + found.text("delay")),
        Optional.of(type + " " + or(port.setting("health-monitor-delay"), "5"))
            .filter(_ -> monitored));
    if (monitored && type.startsWith("HTTP")) {
      differences.expect(
          "probe",
          monitor.map(found -> found.text("url_path") + " " + found.text("expected_codes")),
          Optional.of(
              (asksKubeProxy ? "/healthz" : or(port.setting("health-monitor-url-path"), "/"))
                  + " "
                  // The codes go with a chosen type, which cannot probe a UDP port.
                  + (port.isTcp() || port.setting("health-monitor-type").isEmpty()
                      ? or(port.setting("health-monitor-expected-codes"), "200")
                      : "200")));
    }
    for (var member : pool.items("members")) {
      differences.expect(
          "monitor_port",
          member.text("monitor_port"),
          asksKubeProxy ? "" + spec.healthCheckNodePort() : "");
    }
  }

  private static String or(String value, String fallback) {
    return value.isEmpty() ? fallback : value;
  }
}
