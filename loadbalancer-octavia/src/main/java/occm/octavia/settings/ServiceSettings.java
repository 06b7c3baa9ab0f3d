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
    LoadBalancerSpec.Offer offer,
    String memberSubnetId,
    LoadBalancerSpec.Members.Source members,
    List<PortSettings> ports,
    LoadBalancerSpec.Options options,
    Mode mode,
    List<Problem> errors,
    List<Problem> warnings,
    Optional<Problem> misspelt,
    List<Effective> effective) {

  public Vip vip() {
    return vips.getFirst();
  }
}
