package occm.octavia.settings;

import java.util.Optional;
import occm.core.settings.ValueType;
import occm.openstack.config.ConfigKey;

/** The keys of {@code [LoadBalancer]} that choose Services by {@code spec.loadBalancerClass}. */
public final class ServiceClassKeys {
  // Kubernetes takes only what could be the key of a label.
  private static final String CLASS_NAME =
      "([a-z0-9][-a-z0-9.]{0,252}/)?[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?";

  public static final ConfigKey<String> NAME =
      ConfigKey.extension(
          "load-balancer-class",
          ValueType.of(
              ValueType.Kind.TEXT,
              "a name such as example.com/octavia",
              text -> Optional.of(text).filter(name -> name.matches(CLASS_NAME))),
          "",
          "Also serves the Services with this [`spec.loadBalancerClass`](../guides/load-balancer-class.md).");
  public static final ConfigKey<Boolean> ONLY =
      ConfigKey.extension(
          "load-balancer-class-only",
          ValueType.CONFIG_BOOLEAN,
          false,
          "Leaves the Services without a `spec.loadBalancerClass` to another controller.");

  private ServiceClassKeys() {}
}
