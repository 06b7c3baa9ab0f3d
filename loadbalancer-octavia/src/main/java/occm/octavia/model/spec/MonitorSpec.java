package occm.octavia.model.spec;

import java.time.Duration;
import java.util.Optional;
import occm.octavia.model.spec.ListenerKey.IpProtocol;

/**
 * A pool's health monitor.
 *
 * @param healthCheckPort kube-proxy's HTTP port, which is probed where the provider can; else 0
 * @param probe the user's probe, which replaces the kube-proxy probe
 */
public record MonitorSpec(
    String name,
    IpProtocol protocol,
    int healthCheckPort,
    Timing timing,
    Optional<Probe> probe,
    Origin origin) {

  /** What asks for the monitor. */
  public enum Origin {
    ANNOTATION,
    CONFIG,
    /** Only the Local policy, so the monitor is left out where it would do harm. */
    LOCAL
  }

  /** The delay and the timeout are in seconds. */
  public record Timing(int delay, int timeout, int retries, int retriesDown) {
    /** How long a member that fails every probe still gets connections. */
    public Duration timeToFail() {
      return Duration.ofSeconds((long) delay * retriesDown + timeout);
    }
  }

  /** The path and the codes count only for HTTP and HTTPS. The port is 0 for the member's own. */
  public record Probe(String type, String path, String expectedCodes, int port) {
    public Probe on(int other) {
      return new Probe(type, path, expectedCodes, other);
    }

    public boolean isHttp() {
      return type.startsWith("HTTP");
    }

    /**
     * For an HTTPS monitor Octavia writes "verify none", which also applies to the traffic. On a
     * TLS pool, an HTTP monitor probes over TLS too and does verify the certificate.
     */
    public Probe thatVerifies() {
      return type.equals("HTTPS") ? new Probe("HTTP", path, expectedCodes, port) : this;
    }
  }
}
