package occm.octavia.settings;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.net.Cidr;
import occm.core.settings.ValueType;
import occm.core.text.CommaSeparated;
import occm.octavia.model.spec.Policy;
import occm.octavia.settings.value.AnnotationTypes;
import occm.octavia.settings.value.LabelSelector;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.ConfigTypes;
import occm.openstack.config.SectionSpec;

/** The {@code [LoadBalancerPolicy]} sections of cloud.conf. */
public final class Policies {
  static final ValueType<List<String>> NAMES =
      ValueType.list(
          ValueType.Kind.LIST,
          "IDs or names, separated by commas",
          text ->
              Optional.of(CommaSeparated.items(text))
                  .filter(
                      items ->
                          !items.isEmpty()
                              && items.stream().allMatch(item -> item.matches("[\\w.-]{1,255}"))));

  // Each line selects more namespaces, so that no further line can lift the policy from one.
  private static final ConfigKey<List<LabelSelector>> SELECTOR =
      ConfigKey.extension(
              "namespace-selector",
              ValueType.list(
                  ValueType.Kind.LIST,
                  LabelSelector.TYPE.expected(),
                  text -> LabelSelector.TYPE.parse(text).map(List::of)),
              List.of(),
              "The namespaces that it holds for; all if unset. A Service must meet every policy that selects its namespace.")
          .restricting();
  private static final ConfigKey<List<String>> SUBNETS =
      allowed(
          "subnet-ids",
          "The subnets that a VIP may be on. Members may also be on a subnet that a Node has.");
  private static final ConfigKey<List<String>> NETWORKS =
      allowed("floating-network-ids", "The networks that a floating IP may be from.");
  private static final ConfigKey<List<String>> FLAVORS =
      allowed(
          "flavor-ids", "The flavors that a load balancer may have. `none` allows having none.");
  private static final ConfigKey<List<String>> PROVIDERS =
      allowed("providers", "The providers that a load balancer may have.");
  private static final ConfigKey<List<String>> CERTIFICATES =
      ConfigKey.extension(
              "certificate-refs",
              AnnotationTypes.REFERENCES,
              List.of(),
              "The certificates that a Service may use, by reference or ID. `none` allows none. Any if unset.")
          .restricting();
  private static final ConfigKey<List<Cidr>> RANGES =
      ConfigKey.extension(
              "source-ranges",
              AnnotationTypes.RANGES,
              List.of(),
              "What a Service's source ranges must lie within. A Service without any must then be internal. Any if unset.")
          .restricting();
  private static final ConfigKey<Policy.Requirement> REQUIRE =
      ConfigKey.extension(
              "require",
              ConfigTypes.oneOf(Policy.Requirement.class),
              Policy.Requirement.NOTHING,
              "How each Service must limit who can reach it.")
          .restricting();

  public static final SectionSpec SECTION =
      SectionSpec.withSubsections(
              "LoadBalancerPolicy",
              SELECTOR,
              SUBNETS,
              NETWORKS,
              FLAVORS,
              PROVIDERS,
              CERTIFICATES,
              RANGES,
              REQUIRE)
          .strictly();

  private final Map<Policy, List<LabelSelector>> selectors = new LinkedHashMap<>();

  public Policies(CloudConfig config) {
    for (var section : config.subsections(SECTION).entrySet()) {
      var keys = section.getValue();
      var policy =
          new Policy(
              section.getKey(),
              keys.get(SUBNETS),
              keys.get(NETWORKS),
              keys.get(FLAVORS),
              keys.get(PROVIDERS),
              keys.get(CERTIFICATES),
              keys.get(RANGES),
              keys.get(REQUIRE));
      selectors.put(policy, keys.get(SELECTOR));
    }
  }

  public boolean needNamespaces() {
    return selectors.values().stream().anyMatch(lines -> !lines.isEmpty());
  }

  /** All of them for a namespace whose labels are not known yet. */
  public List<Policy> of(Optional<Map<String, String>> namespaceLabels) {
    return selectors.entrySet().stream()
        .filter(
            entry -> namespaceLabels.map(labels -> selects(entry.getValue(), labels)).orElse(true))
        .map(Map.Entry::getKey)
        .toList();
  }

  private static boolean selects(List<LabelSelector> lines, Map<String, String> labels) {
    return lines.isEmpty() || lines.stream().anyMatch(selector -> selector.matches(labels));
  }

  private static ConfigKey<List<String>> allowed(String name, String help) {
    return ConfigKey.extension(name, NAMES, List.of(), help + " Any if unset.");
  }
}
