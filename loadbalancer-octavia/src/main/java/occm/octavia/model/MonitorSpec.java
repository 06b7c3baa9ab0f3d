package occm.octavia.model;

import occm.octavia.model.ListenerKey.IpProtocol;

/**
 * A pool's health monitor.
 *
 * @param healthCheckPort kube-proxy's HTTP port, which is probed where the provider can; else 0
 */
public record MonitorSpec(String name, IpProtocol protocol, int healthCheckPort, Timing timing) {
  /** The delay and the timeout are in seconds. */
  public record Timing(int delay, int timeout, int retries, int retriesDown) {}
}
