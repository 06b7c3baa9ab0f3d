package occm.octavia.faults.check;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.model.ServicePort;
import occm.core.net.IpFamily;

/** The checker's own reading of one port of a Service. */
record DesiredPort(DesiredService desired, ServicePort port) {
  static final List<String> HEADERS =
      List.of("X-Forwarded-For", "X-Forwarded-Port", "X-Forwarded-Proto");

  int number() {
    return port.port();
  }

  int memberPort() {
    return desired.hasPodMembers() ? DesiredService.POD_PORT_OFFSET + number() : port.nodePort();
  }

  boolean isTcp() {
    return port.protocol() == ServicePort.Protocol.TCP;
  }

  boolean isNamedBy(String suffix) {
    return suffix.equals("" + number()) || suffix.equals(port.name());
  }

  /** The values that an annotation has for this port's number and name. */
  List<String> suffixed(String name) {
    return Stream.of("" + number(), port.name())
        .map(suffix -> desired.annotation(name + "." + suffix))
        .filter(value -> !value.isEmpty())
        .distinct()
        .toList();
  }

  String setting(String name) {
    return suffixed(name).stream().findFirst().orElse(desired.annotation(name));
  }

  String tcpSetting(String name) {
    return isTcp() ? setting(name) : "";
  }

  /** A reference, or the name of a Secret. */
  String certificate() {
    return tcpSetting(DesiredService.CERTIFICATE) + tcpSetting("tls-secrets");
  }

  String tlsSetting(String name) {
    return certificate().isEmpty() ? "" : setting(name);
  }

  Set<String> headers() {
    return HEADERS.stream()
        .filter(header -> tcpSetting(header.toLowerCase(Locale.ROOT)).equals("true"))
        .collect(toSet());
  }

  boolean hasProxyProtocol() {
    return tcpSetting("proxy-protocol").equals("v2");
  }

  String listenerProtocol() {
    if (!certificate().isEmpty()) {
      return "TERMINATED_HTTPS";
    }
    return headers().isEmpty() ? port.protocol().name() : "HTTP";
  }

  String poolProtocol() {
    return hasProxyProtocol() ? "PROXYV2" : listenerProtocol().replace("TERMINATED_HTTPS", "HTTP");
  }

  /** The monitor's type, if annotations choose it. */
  String probeType() {
    var type = tcpSetting("health-monitor-type");
    return type.isEmpty() && !tcpSetting("health-monitor-url-path").isEmpty() ? "HTTP" : type;
  }

  boolean isLocal() {
    return desired.service().spec().localTraffic() && !desired.hasPodMembers();
  }

  /** Whether no probe of this provider can tell a Node that lacks a pod. */
  boolean isBlind(Setup setup) {
    return isLocal()
        && (!asksForMonitor(setup) || (!isTcp() && setup.provider() != Setup.Provider.AMPHORA));
  }

  boolean annotatesMonitor() {
    return setting("enable-health-monitor").equals("true")
        || (setting("enable-health-monitor").isEmpty() && !probeType().isEmpty());
  }

  boolean isMonitored(Setup setup) {
    return asksForMonitor(setup)
        && !(setup.isOvn() && desired.hasPodMembers())
        && (!isBlind(setup) || annotatesMonitor() || setup.has(Setup.Option.MONITORS));
  }

  boolean asksForMonitor(Setup setup) {
    var chosen = setting("enable-health-monitor");
    return chosen.isEmpty()
        ? setup.has(Setup.Option.MONITORS)
            || !probeType().isEmpty()
            || (setup.has(Setup.Option.LOCAL_MONITORS)
                && desired.service().spec().localTraffic()
                && !desired.hasPodMembers())
        : chosen.equals("true");
  }

  /** Empty if everyone may connect. */
  Set<String> ranges() {
    var own = setting(DesiredService.RANGES);
    return Set.copyOf(
        own.isEmpty() ? desired.service().spec().sourceRanges() : List.of(own.split(",")));
  }

  boolean isRestricted() {
    return !ranges().isEmpty();
  }

  /** Who may connect to addresses of these families. */
  Set<String> clientsOf(Set<IpFamily> families) {
    return isRestricted()
        ? ranges().stream()
            .filter(range -> families.contains(DesiredService.familyOf(range)))
            .collect(toSet())
        : everyoneOf(families);
  }

  static Set<String> everyoneOf(Set<IpFamily> families) {
    return families.stream()
        .map(family -> family == IpFamily.IPV6 ? "::/0" : "0.0.0.0/0")
        .collect(toSet());
  }

  /** Octavia reads an empty list as everyone. */
  static Set<String> admittedBy(Item listener, Set<IpFamily> families) {
    var allowed = listener.texts("allowed_cidrs");
    return allowed.isEmpty() ? everyoneOf(families) : Set.copyOf(allowed);
  }
}
