package occm.octavia.model;

import java.util.List;

/** What the operator allows the Services of some namespaces. An empty list allows anything. */
public record Policy(
    String name,
    List<String> subnetIds,
    List<String> floatingNetworkIds,
    List<String> flavorIds,
    List<String> providers,
    Requirement requirement) {
  /** Among the flavors, it allows a load balancer that has no flavor. */
  public static final String NO_FLAVOR = "none";

  public enum Requirement {
    NOTHING,
    INTERNAL,
    SOURCE_RANGES,
    INTERNAL_OR_SOURCE_RANGES
  }
}
