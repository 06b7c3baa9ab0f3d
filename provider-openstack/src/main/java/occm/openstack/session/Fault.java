package occm.openstack.session;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import occm.openstack.api.ServiceType;

/**
 * An error body. Each service has its own shape, and a gateway's has none of them.
 *
 * @param type the fault's name in Nova or Neutron, or empty
 * @param words the service's message, or whatever text a gateway sent
 */
record Fault(Dialect dialect, String type, String words) {
  enum Dialect {
    NOVA,
    NEUTRON,
    OCTAVIA,
    /** Barbican's, and Octavia's for the members of a missing pool. */
    PECAN,
    KEYSTONE,
    FOREIGN
  }

  private static final int LONGEST_READ = 64 << 10;
  private static final String NO_SUCH_URL = "The resource could not be found";
  private static final Pattern TAG = Pattern.compile("<[^<>]*+>");
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  static Fault of(String whole) {
    var body = whole.substring(0, Math.min(whole.length(), LONGEST_READ));
    var json = Json.treeOrMissing(body);
    if (json.has("NeutronError")) {
      var error = json.path("NeutronError");
      return new Fault(
          Dialect.NEUTRON,
          Json.text(error.path("type")),
          Json.text(error.path("message")) + Json.text(error));
    }
    if (json.has("faultstring")) {
      return new Fault(Dialect.OCTAVIA, "", Json.text(json.path("faultstring")));
    }
    if (json.has("description") && json.has("title")) {
      var description = Json.text(json.path("description"));
      return new Fault(
          Dialect.PECAN, "", description.isEmpty() ? Json.text(json.path("title")) : description);
    }
    if (json.isObject() && json.size() == 1 && json.iterator().next().has("message")) {
      var name = json.propertyNames().iterator().next();
      var words = Json.text(json.path(name).path("message"));
      return name.equals("error")
          ? new Fault(Dialect.KEYSTONE, "", words)
          : new Fault(Dialect.NOVA, name, words);
    }
    var words = json.has("message") ? Json.text(json.path("message")) : body;
    return new Fault(Dialect.FOREIGN, "", TAG.matcher(words).replaceAll(" "));
  }

  /**
   * Whether this 404 body is the service saying that a resource in the path does not exist. The
   * services also answer 404 for an unknown URL, and for a resource that the request only refers
   * to.
   */
  boolean saysGone(ServiceType service, List<String> path) {
    var ids = path.stream().skip(1).map(segment -> segment.toLowerCase(Locale.ROOT)).toList();
    var said = words.toLowerCase(Locale.ROOT);
    var named = UUID_TEXT.matcher(said).results().map(id -> id.group()).toList();
    if (ids.isEmpty()
        || words.startsWith(NO_SUCH_URL)
        || (!named.isEmpty() && Collections.disjoint(named, ids))) {
      return false;
    }
    return switch (service) {
      case COMPUTE -> dialect == Dialect.NOVA && type.equals("itemNotFound");
      case NETWORK ->
          dialect == Dialect.NEUTRON && type.contains("NotFound") && !type.equals("HTTPNotFound");
      // Octavia takes a stray segment of a wrong URL for an ID, and reports that as not found.
      case LOAD_BALANCER ->
          (dialect == Dialect.OCTAVIA || dialect == Dialect.PECAN)
              && ids.stream().anyMatch(id -> said.contains(" " + id + " not found"));
      case KEY_MANAGER ->
          dialect == Dialect.PECAN && said.contains("not found") && !said.equals("not found");
    };
  }
}
