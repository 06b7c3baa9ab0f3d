package occm.octavia.observed;

import java.util.List;
import java.util.stream.Stream;
import occm.core.model.Ingress;
import occm.core.model.Node;
import occm.core.model.Service;
import occm.core.net.Ip;
import occm.core.service.Eligibility;
import occm.octavia.naming.Names;
import occm.octavia.settings.ClusterSettings;
import occm.octavia.settings.ServiceSettings;
import occm.octavia.settings.StateAnnotation;

/** One Service, with all that is known of it without asking the cloud. */
public record Subject(
    Service service,
    ServiceSettings settings,
    ClusterSettings clusterSettings,
    Names names,
    List<Node> nodes,
    List<Service> services) {
  public boolean isPublished() {
    return !service.ingress().isEmpty();
  }

  /** Whatever its {@code ipMode}, which an older API server drops. */
  public boolean statusShows(Ingress wanted) {
    return service.ingress().stream()
        .anyMatch(
            shown -> shown.ip().equals(wanted.ip()) && shown.hostname().equals(wanted.hostname()));
  }

  /** Also as the first part of a host name, which is how PROXY Services may publish it. */
  public boolean statusHolds(String address) {
    return !address.isEmpty()
        && service.ingress().stream()
            .anyMatch(
                entry ->
                    Ip.parse(entry.ip())
                            .filter(ip -> Ip.parse(address).filter(ip::equals).isPresent())
                            .isPresent()
                        || entry.hostname().startsWith(address + "."));
  }

  /** Whether {@code load-balancer-id} or {@code adopt} names this load balancer. */
  public boolean pointsAt(String loadBalancerId) {
    return settings.control().loadBalancerId().equals(loadBalancerId)
        || settings.control().adopt().equals(loadBalancerId);
  }

  public boolean isBoundTo(String loadBalancerId) {
    return boundTo().contains(loadBalancerId);
  }

  /** More than one while the Service moves. */
  public List<String> boundTo() {
    return StateAnnotation.BOUND_TO
        .signedOn(service)
        .map(ids -> List.of(ids.split(",")))
        .orElse(List.of());
  }

  public Stream<Service> otherServices() {
    return services.stream().filter(other -> !other.uid().equals(service.uid()));
  }

  /** The Nodes that should be members. */
  public List<Node> selectedNodes() {
    return nodes.stream()
        .filter(Eligibility::isEligible)
        .filter(settings.pools().selector()::matches)
        .toList();
  }

  public boolean hasEligibleNode() {
    return nodes.stream().anyMatch(Eligibility::isEligible);
  }
}
