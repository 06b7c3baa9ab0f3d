package occm.octavia.settings;

import java.util.List;
import java.util.Optional;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.core.problem.Problem;
import occm.core.safety.Mode;

/**
 * What a Service's annotations, its class and cloud.conf come to. A setting that is in error has
 * its default here. Unset text is empty.
 */
public record ServiceSettings(
    Vip vip,
    Floating floating,
    Listeners listeners,
    Pools pools,
    Optional<Probing> probing,
    Control control,
    List<Problem> errors,
    List<Problem> warnings,
    List<Effective> effective) {

  /**
   * Where the load balancer is.
   *
   * @param internalRespelt whether it is internal only by a spelling that upstream reads as false
   * @param requested {@code spec.loadBalancerIP}
   */
  public record Vip(
      boolean internal,
      boolean internalRespelt,
      String portId,
      String subnetId,
      String networkId,
      Optional<Ip> requested,
      String flavorId,
      String zone,
      String hostname,
      List<String> tags) {}

  public record Floating(
      String networkId, String subnetId, Optional<SubnetPattern> pattern, boolean keep) {}

  /** Has the handling of TCP twice, since upstream overlooks values such as {@code True}. */
  public record Listeners(
      Handling handling,
      Handling upstreamHandling,
      int connectionLimit,
      Timeouts timeouts,
      List<Cidr> sourceRanges,
      List<String> tags) {}

  public record Handling(String tlsRef, boolean forwardedFor, Proxy proxy) {}

  public record Timeouts(int clientData, int memberData, int memberConnect, int tcpInspect) {}

  public record Pools(
      String algorithm, String memberSubnetId, NodeSelector selector, List<String> tags) {}

  public record Probing(int delay, int timeout, int retries, int retriesDown) {}

  /** Which load balancer to use, and what may be done to it. */
  public record Control(String loadBalancerId, String adopt, String recreate, Mode mode) {}
}
