package occm.openstack.compute;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;

/** Reads Nova's servers, always afresh. */
public final class Servers {
  // Nova's default of 1,000 can take a busy cloud longer than a request may.
  private static final String PAGE_SIZE = "250";

  private final OpenStack cloud;

  public Servers(OpenStack cloud) {
    this.cloud = cloud;
  }

  /** Empty only if Nova itself says that there is no such server. */
  public Optional<Server> find(String id) {
    return nova().find(Call.get("server_get", "servers", id), "server", Server.class);
  }

  /** Nova leaves out the servers of a cell that is down, so an absence here proves nothing. */
  public List<Server> ofProject(Predicate<Server> wanted) {
    return nova().list(list().where("limit", PAGE_SIZE), "servers", Server.class, wanted);
  }

  /** Those with this name, in any letter case. */
  public List<Server> named(String name) {
    var pattern =
        name.codePoints().mapToObj(Servers::matchInAnyCase).collect(joining("", "^", "$"));
    return nova()
        .list(
            list().where("name", pattern),
            "servers",
            Server.class,
            server -> server.name().equalsIgnoreCase(name));
  }

  // Nova passes the pattern to its database. This is the only syntax that all the databases read
  // alike.
  private static String matchInAnyCase(int character) {
    var text = Character.toString(character);
    if (text.matches("[a-zA-Z]")) {
      return "[" + text.toLowerCase(Locale.ROOT) + text.toUpperCase(Locale.ROOT) + "]";
    }
    return text.matches("[0-9_-]") ? text : ".";
  }

  private static Call list() {
    return Call.get("server_list", "servers", "detail");
  }

  private ServiceApi nova() {
    return cloud.api(ServiceType.COMPUTE);
  }
}
