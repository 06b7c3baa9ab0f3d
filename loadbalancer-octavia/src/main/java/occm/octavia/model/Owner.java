package occm.octavia.model;

/** The Kubernetes object that asks for a load balancer. Every owner is a Service. */
public record Owner(String namespace, String name, String uid) {
  /** {@code namespace/name}, which a restored copy shares with the original. */
  public String path() {
    return namespace + "/" + name;
  }
}
