package occm.core.kube;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** A path and query below the API server's URL. Names and values are escaped. */
public record KubePath(String text) {
  /** A collection of version v1. The core group and the cluster's scope are empty. */
  public static KubePath of(String group, String namespace, String plural) {
    var root = new KubePath(group.isEmpty() ? "api/v1" : "apis/" + group + "/v1");
    return (namespace.isEmpty() ? root : root.child("namespaces").child(namespace)).child(plural);
  }

  public static KubePath node(String name) {
    return of("", "", "nodes").child(name);
  }

  /** An object of this collection, or a subresource of this object. */
  public KubePath child(String name) {
    return new KubePath(text + "/" + escaped(name));
  }

  /** Selects one object of this collection, for a role that may list and watch but not get. */
  public KubePath onlyNamed(String name) {
    return with("fieldSelector", "metadata.name=" + name);
  }

  public KubePath with(String parameter, String value) {
    return new KubePath(text + (text.contains("?") ? "&" : "?") + parameter + "=" + escaped(value));
  }

  private static String escaped(String value) {
    return URLEncoder.encode(value, StandardCharsets.UTF_8).replace("+", "%20");
  }
}
