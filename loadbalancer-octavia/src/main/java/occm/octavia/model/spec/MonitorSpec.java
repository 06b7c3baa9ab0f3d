package occm.octavia.model.spec;

import java.util.Optional;
import occm.octavia.model.spec.ListenerKey.IpProtocol;

/**
 * A pool's health monitor.
 *
 * @param healthCheckPort kube-proxy's HTTP port, which is probed where the provider can; else 0
 * @param probe what the user has chosen to ask of each member's own port, in place of that
 */
public record MonitorSpec(
    String name, IpProtocol protocol, int healthCheckPort, Timing timing, Optional<Probe> probe) {
  /** The delay and the timeout are in seconds. */
  public record Timing(int delay, int timeout, int retries, int retriesDown) {}

  /** The path and the codes count only for HTTP and HTTPS. */
  public record Probe(String type, String path, String expectedCodes) {
    public boolean isHttp() {
      return type.startsWith("HTTP");
    }

    /**
     * For an HTTPS monitor Octavia writes "verify none", which holds for the traffic too. On a pool
     * with TLS an HTTP monitor probes over TLS as well, and verifies.
     */
    public Probe thatVerifies() {
      return type.equals("HTTPS") ? new Probe("HTTP", path, expectedCodes) : this;
    }
  }
}
