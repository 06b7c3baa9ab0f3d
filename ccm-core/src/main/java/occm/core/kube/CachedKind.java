package occm.core.kube;

/** What the cache can hold besides the Nodes. Each needs the right to list and watch it. */
public enum CachedKind {
  SERVICES("", "Services"),
  ENDPOINT_SLICES("discovery.k8s.io", "EndpointSlices"),
  NAMESPACES("", "Namespaces"),
  PODS("", "Pods");

  private final String group;
  private final String plural;

  CachedKind(String group, String plural) {
    this.group = group;
    this.plural = plural;
  }

  public String group() {
    return group;
  }

  public String plural() {
    return plural;
  }
}
