package occm.openstack.instances;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.node.OutOfServicePolicy;
import occm.core.settings.ValueType;
import occm.core.settings.ValueType.Kind;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.ConfigKey.Warning;
import occm.openstack.config.ConfigTypes;
import occm.openstack.config.ConfigWarning.Upstream;
import occm.openstack.config.SectionSpec;

/** The keys of [Networking] and [Node]. */
public final class NodeKeys {
  private static final ConfigKey<Boolean> IPV6_DISABLED =
      new ConfigKey<>(
          "ipv6-support-disabled",
          ValueType.CONFIG_BOOLEAN,
          false,
          "Leaves IPv6 out of the Nodes' addresses.");
  private static final ConfigKey<List<String>> PUBLIC_NETWORKS =
      new ConfigKey<>(
          "public-network-name",
          ConfigTypes.LIST,
          List.of(),
          "Networks, by exact name, whose fixed IPs are `ExternalIP`.");
  private static final ConfigKey<List<String>> INTERNAL_NETWORKS =
      new ConfigKey<>(
          "internal-network-name",
          ConfigTypes.LIST,
          List.of(),
          "If set, only these networks give an `InternalIP`.");
  private static final ConfigKey<List<Cidr>> SORT_ORDER =
      new ConfigKey<>(
              "address-sort-order",
              ValueType.of(Kind.TEXT, "CIDRs with commas between", NodeKeys::sortOrder),
              List.of(),
              "Addresses in these ranges come first in a Node's list, in this order.")
          .withWarning(NodeKeys::sortOrderWarning);

  public static final ConfigKey<Boolean> DELETE_WHEN_GONE =
      ConfigKey.extension(
          "delete-when-gone",
          ValueType.CONFIG_BOOLEAN,
          true,
          "Deletes a Node that is not Ready once its server has been deleted. If false, the Node gets a warning event instead.");

  private static final ConfigKey<Duration> OUT_OF_SERVICE_AFTER =
      ConfigKey.extension(
          "out-of-service-after",
          ConfigTypes.DURATION,
          Duration.ZERO,
          "Taints a Node that is not Ready with `node.kubernetes.io/out-of-service` once its server has been stopped for this long, so that pods with volumes move. `0` is never.");
  private static final ConfigKey<Integer> MAX_OUT_OF_SERVICE =
      ConfigKey.extension(
          "max-out-of-service",
          ConfigTypes.integerFrom(1),
          3,
          "No further Node gets that taint while this many have it, whoever set it.");
  public static final ConfigKey<Boolean> FOLLOW_LABELS =
      ConfigKey.extension(
          "follow-labels",
          ValueType.CONFIG_BOOLEAN,
          false,
          "Updates a Node's zone, instance type and host labels after a migration or a resize.");

  public static final SectionSpec NETWORKING =
      SectionSpec.of("Networking", IPV6_DISABLED, PUBLIC_NETWORKS, INTERNAL_NETWORKS, SORT_ORDER);
  public static final SectionSpec NODE =
      SectionSpec.of(
          "Node", DELETE_WHEN_GONE, OUT_OF_SERVICE_AFTER, MAX_OUT_OF_SERVICE, FOLLOW_LABELS);

  private NodeKeys() {}

  public static AddressRules addressRules(CloudConfig config) {
    var section = config.section(NETWORKING);
    return new AddressRules(
        section.get(IPV6_DISABLED),
        Set.copyOf(section.get(PUBLIC_NETWORKS)),
        Set.copyOf(section.get(INTERNAL_NETWORKS)),
        section.get(SORT_ORDER));
  }

  public static OutOfServicePolicy outOfService(CloudConfig config) {
    var section = config.section(NODE);
    return new OutOfServicePolicy(
        section.get(OUT_OF_SERVICE_AFTER), section.get(MAX_OUT_OF_SERVICE));
  }

  private static Optional<List<Cidr>> sortOrder(String text) {
    return Optional.of(items(text).flatMap(item -> Cidr.parse(item).stream()).toList());
  }

  private static Optional<Warning> sortOrderWarning(String text) {
    return items(text).allMatch(item -> Cidr.parse(item).isPresent())
        ? Optional.empty()
        : Optional.of(
            new Warning(
                "has an item that is not a CIDR such as 10.0.0.0/24, which is skipped.",
                Upstream.AGREES));
  }

  private static Stream<String> items(String text) {
    return Stream.of(text.split("[,\\s]+")).filter(item -> !item.isEmpty());
  }
}
