package occm.octavia.reconcile;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import occm.core.safety.Mode;
import occm.octavia.observed.Subject;
import occm.octavia.settings.SettingsReader;

/**
 * All on the Kubernetes side that a plan depends on, small enough to remember.
 *
 * @param spec its form is stored, as a digest, in report mode
 */
record Inputs(String spec, long nodes, String loadBalancerId, Mode mode) {
  private static final int DIGEST_BYTES = 12;

  static Inputs of(Subject subject, Mode clusterMode) {
    var service = subject.service();
    var spec = service.spec();
    var ports =
        spec.ports().stream()
            .map(port -> port.protocol() + " " + port.port() + " " + port.nodePort())
            .toList();
    var text =
        List.of(
                service.wantsLoadBalancer(),
                ports,
                spec.family(),
                spec.sourceRanges(),
                spec.loadBalancerIp(),
                spec.clientIpAffinity(),
                spec.localTraffic(),
                spec.healthCheckNodePort(),
                SettingsReader.shapingAnnotations(service))
            .toString();
    boolean anyEligible = subject.hasEligibleNode();
    long nodes = Boolean.hashCode(anyEligible);
    for (var node : anyEligible ? subject.selectedNodes() : subject.nodes()) {
      nodes =
          nodes * 0x9E3779B97F4A7C15L
              + Objects.hash(node.name(), node.providerId(), node.addresses());
    }
    var control = subject.settings().control();
    return new Inputs(
        text,
        nodes,
        control.loadBalancerId(),
        Collections.max(List.of(clusterMode, control.mode())));
  }

  /**
   * An owner's load-balancer-id is written by the controller, and so is no part of what it asks.
   */
  String digest(boolean guest) {
    try {
      var hash =
          MessageDigest.getInstance("SHA-256")
              .digest((spec + (guest ? loadBalancerId : "")).getBytes(StandardCharsets.UTF_8));
      return HexFormat.of().formatHex(hash, 0, DIGEST_BYTES);
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  Inputs withLoadBalancerId(String id) {
    return new Inputs(spec, nodes, id, mode);
  }
}
