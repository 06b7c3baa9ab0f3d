package occm.octavia.model.spec;

/** Services that share a load balancer, which only a Service in this namespace may create. */
public record Group(String namespace, String name) {
  private static final String PREFIX = "occm_group_";

  /** The text is {@code name}, or {@code namespace/name} for another namespace's group. */
  public static Group of(String text, String ownNamespace) {
    int slash = text.indexOf('/');
    return new Group(
        slash < 0 ? ownNamespace : text.substring(0, slash), text.substring(slash + 1));
  }

  /** Tags the load balancer and its guests' listeners. This is a stored format. */
  public String tag() {
    return PREFIX + namespace + "_" + name;
  }

  public static boolean isTag(String tag) {
    return tag.startsWith(PREFIX);
  }

  @Override
  public String toString() {
    return namespace + "/" + name;
  }
}
