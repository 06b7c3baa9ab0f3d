package occm.app.wiring;

import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.app.flags.FlagException;
import occm.app.flags.FlagValues;
import occm.app.flags.Flags;

/** The four controllers, under each of the names that Kubernetes has for them. */
public enum Controller {
  CLOUD_NODE("cloud-node", "cloud-node-controller", "node-controller", "cloud-node-controller"),
  CLOUD_NODE_LIFECYCLE(
      "cloud-node-lifecycle",
      "cloud-node-lifecycle-controller",
      "node-controller",
      "cloud-node-lifecycle-controller"),
  SERVICE("service", "service-lb-controller", "service-controller", "service-controller"),
  ROUTE("route", "node-route-controller", "route-controller", "route_controller");

  private final String alias;
  private final String fullName;
  private final String serviceAccount;
  private final String eventSource;

  Controller(String alias, String fullName, String serviceAccount, String eventSource) {
    this.alias = alias;
    this.fullName = fullName;
    this.serviceAccount = serviceAccount;
    this.eventSource = eventSource;
  }

  public static Optional<Controller> named(String name) {
    return Stream.of(values())
        .filter(c -> c.alias.equals(name) || c.fullName.equals(name))
        .findFirst();
  }

  /** Those that {@code --controllers} and {@code --configure-cloud-routes} leave on. */
  public static Set<Controller> enabledBy(FlagValues flags) {
    var items = flags.get(Flags.CONTROLLERS);
    var decided = new EnumMap<Controller, Boolean>(Controller.class);
    if (!flags.get(Flags.CONFIGURE_CLOUD_ROUTES)) {
      decided.put(ROUTE, false);
    }
    for (var item : items) {
      if (!item.equals("*")) {
        boolean off = item.startsWith("-");
        decided.putIfAbsent(require(item.substring(off ? 1 : 0)), !off);
      }
    }
    var enabled = EnumSet.allOf(Controller.class);
    enabled.removeIf(controller -> !decided.getOrDefault(controller, items.contains("*")));
    return enabled;
  }

  private static Controller require(String name) {
    return named(name)
        .orElseThrow(
            () ->
                new FlagException(
                    "The flag %s names the unknown controller \"%s\"."
                        .formatted(Flags.CONTROLLERS, name),
                    "Choose from %s."
                        .formatted(
                            Stream.of(values()).map(Controller::alias).collect(joining(", ")))));
  }

  public String alias() {
    return alias;
  }

  public String fullName() {
    return fullName;
  }

  public String serviceAccount() {
    return serviceAccount;
  }

  String eventSource() {
    return eventSource;
  }
}
