package occm.octavia.settings;

import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.safety.Mode;
import occm.octavia.model.spec.LoadBalancerSpec;
import occm.octavia.model.spec.Vip;

/**
 * What a Service's annotations, its class and cloud.conf come to. An invalid setting has its
 * default here. Unset text is empty.
 *
 * @param vips in the order of the Service's families
 * @param ports in the order of the Service's ports
 */
public record ServiceSettings(
    List<Vip> vips,
    String provider,
    String flavorId,
    String zone,
    String hostname,
    String memberSubnetId,
    LoadBalancerSpec.Members.Source members,
    List<PortSettings> ports,
    List<String> tags,
    LoadBalancerSpec.Target target,
    LoadBalancerSpec.Options options,
    Mode mode,
    List<Problem> errors,
    List<Problem> warnings,
    Optional<Problem> misspeltRestriction,
    List<Effective> effective) {

  public Vip vip() {
    return vips.getFirst();
  }
}
