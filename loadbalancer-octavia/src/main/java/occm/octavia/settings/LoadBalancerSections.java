package occm.octavia.settings;

import java.util.List;
import java.util.stream.Stream;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.SectionSpec;

/**
 * cloud.conf's load-balancer sections: the keys, and a default for each annotation that can have
 * one.
 */
public final class LoadBalancerSections {
  public static final SectionSpec SECTION =
      withAliases(SectionSpec.of("LoadBalancer", withDefaults(LoadBalancerKeys.ALL)))
          .retiring("use-octavia", "Octavia is always used.")
          .retiring("node-security-group", "Set manage-security-groups instead.");

  public static final SectionSpec CLASS =
      withAliases(
          SectionSpec.withSubsections(
              "LoadBalancerClass",
              withDefaults(
                  List.of(
                      LoadBalancerKeys.SUBNET_ID,
                      LoadBalancerKeys.NETWORK_ID,
                      LoadBalancerKeys.MEMBER_SUBNET_ID,
                      LoadBalancerKeys.FLOATING_NETWORK_ID,
                      LoadBalancerKeys.FLOATING_SUBNET_ID,
                      LoadBalancerKeys.FLOATING_SUBNET,
                      LoadBalancerKeys.FLOATING_SUBNET_TAGS))));

  public static final List<SectionSpec> SECTIONS = List.of(SECTION, CLASS, Policies.SECTION);

  private LoadBalancerSections() {}

  private static Stream<Setting<?>> ofPorts() {
    return Annotations.ALL.stream()
        .filter(one -> one.is(Setting.Trait.PER_PORT) && one.backing.isPresent());
  }

  /**
   * Upstream reads none of the defaults in a class, though it has some of their keys in
   * [LoadBalancer].
   */
  private static ConfigKey<?>[] withDefaults(List<ConfigKey<?>> keys) {
    var defaults =
        ofPorts()
            .<ConfigKey<?>>map(one -> one.backing.orElseThrow().key())
            .filter(key -> !keys.contains(key))
            .map(LoadBalancerSections::asExtension);
    return Stream.concat(keys.stream(), defaults).toArray(ConfigKey<?>[]::new);
  }

  private static <T> ConfigKey<T> asExtension(ConfigKey<T> key) {
    return new ConfigKey<>(
        key.name(), key.type(), key.fallback(), key.help(), true, key.restricts(), key.warning());
  }

  /** The key of upstream's may differ from the annotation's name. */
  private static SectionSpec withAliases(SectionSpec section) {
    var all = section;
    for (var setting : ofPorts().toList()) {
      var key = setting.backing.orElseThrow().key().name();
      if (!key.equals(setting.shortName())) {
        all =
            all.aliasing(
                setting.shortName(),
                section.keys().stream()
                    .filter(one -> one.name().equals(key))
                    .findFirst()
                    .orElseThrow());
      }
    }
    return all;
  }
}
