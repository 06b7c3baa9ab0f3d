package occm.octavia.faults.check;

import java.util.List;

/** The checker's own reading of which settings of a Service contradict each other. */
record Conflicts(DesiredService desired) {
  private static final List<String> NEED_TLS =
      List.of(DesiredService.SNI, "tls-versions", "backend-tls");

  boolean exist() {
    return !desired.annotation("class").isEmpty() || inSuffixes() || inHandling() || inAddress();
  }

  private boolean inSuffixes() {
    for (var name : desired.service().annotations().keySet()) {
      int dot = name.indexOf('.', name.indexOf('/'));
      if (dot < 0) {
        continue;
      }
      var ports =
          desired.ports().stream().filter(port -> port.isNamedBy(name.substring(dot + 1))).toList();
      if (ports.isEmpty()
          || ports.stream().anyMatch(port -> port.suffixed(name.substring(0, dot)).size() > 1)) {
        return true;
      }
    }
    return false;
  }

  private boolean inHandling() {
    boolean secure = desired.ports().stream().anyMatch(port -> !port.certificate().isEmpty());
    return (!secure && NEED_TLS.stream().anyMatch(name -> !desired.annotation(name).isEmpty()))
        || desired.ports().stream()
            .anyMatch(
                port -> port.hasProxyProtocol() && port.headers().contains("X-Forwarded-For"));
  }

  private boolean inAddress() {
    var pinned = desired.annotation(DesiredService.FLOATING_IP);
    var inSpec = desired.service().spec().loadBalancerIp();
    return (desired.isDualStack() && !desired.annotation("port-id").isEmpty())
        || (!pinned.isEmpty()
            && (desired.isInternal()
                || (desired.isIpv6() && !desired.isDualStack())
                || !(inSpec.isEmpty() || inSpec.equals(pinned))));
  }
}
