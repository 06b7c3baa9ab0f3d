package occm.octavia.settings;

import java.util.Optional;
import occm.core.model.ServiceClasses;
import occm.core.settings.ValueType;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigException;
import occm.openstack.config.ConfigKey;

/** The keys of {@code [LoadBalancer]} that choose Services by {@code spec.loadBalancerClass}. */
public final class ServiceClassKeys {
  // Kubernetes takes only what could be the key of a label.
  private static final String CLASS_NAME =
      "([a-z0-9][-a-z0-9.]{0,252}/)?[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?";

  static final ConfigKey<String> NAME =
      ConfigKey.extension(
          "load-balancer-class",
          ValueType.of(
              ValueType.Kind.TEXT,
              "a name such as example.com/octavia",
              text -> Optional.of(text).filter(name -> name.matches(CLASS_NAME))),
          "",
          "Also serves the Services with this [`spec.loadBalancerClass`](../guides/load-balancer-class.md).");
  static final ConfigKey<Boolean> ONLY =
      ConfigKey.extension(
          "load-balancer-class-only",
          ValueType.CONFIG_BOOLEAN,
          false,
          "Leaves the Services without a `spec.loadBalancerClass` to another controller.");

  private ServiceClassKeys() {}

  /** Throws if the keys would select no Service. */
  public static ServiceClasses read(CloudConfig config) {
    var section = config.section(LoadBalancerKeys.SECTION);
    var classes = new ServiceClasses(section.get(NAME), section.get(ONLY));
    if (classes.only() && classes.name().isEmpty()) {
      throw new ConfigException(
          "[LoadBalancer] load-balancer-class-only is on, but load-balancer-class is not set, so no Service would be served.",
          "Name the class, or turn load-balancer-class-only off.");
    }
    return classes;
  }
}
