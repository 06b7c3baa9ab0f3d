package occm.octavia.settings;

import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.safety.Mode;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.LoadBalancerSpec;
import occm.octavia.model.MonitorSpec;
import occm.octavia.model.SourceRanges;
import occm.octavia.model.Vip;

/**
 * What a Service's annotations, its class and cloud.conf come to. An invalid setting has its
 * default here. Unset text is empty.
 */
public record ServiceSettings(
    Vip vip,
    String flavorId,
    String zone,
    String hostname,
    Listeners listeners,
    Pools pools,
    Optional<MonitorSpec.Timing> monitor,
    LoadBalancerSpec.UserTags tags,
    LoadBalancerSpec.Target target,
    Mode mode,
    List<Problem> errors,
    List<Problem> warnings,
    Optional<Problem> misspeltRestriction,
    List<Effective> effective) {

  /**
   * Upstream overlooks values such as {@code True}, so its handling of TCP can differ from ours.
   */
  public record Listeners(
      Handling handling,
      Handling upstreamHandling,
      int connectionLimit,
      ListenerSpec.Timeouts timeouts,
      SourceRanges sourceRanges) {}

  /** What the load balancer does to a connection besides passing it on. */
  public record Handling(String tlsRef, boolean forwardedFor, Proxy proxy) {
    public static final Handling PLAIN = new Handling("", false, Proxy.OFF);
  }

  public record Pools(String algorithm, String memberSubnetId, NodeSelector selector) {}
}
