package occm.octavia.model;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import occm.openstack.octavia.OctaviaVersion;

/** What one provider of one Octavia can do. What it cannot is neither sent nor compared. */
public record Capabilities(OctaviaVersion version, String provider) {
  /** Each with the minor version of Octavia's API that brought it. */
  public enum Feature {
    TAGS(5),
    TIMEOUTS(1),
    FLAVORS(6),
    ALLOWED_CIDRS(12),
    ZONES(14),
    HTTP_MONITORS(0),
    HTTP_MONITORS_FOR_UDP(16),
    /** Members see the client's address, so their security groups can enforce source ranges. */
    KEEPS_CLIENT_ADDRESS(0);

    private final int since;

    Feature(int since) {
      this.since = since;
    }
  }

  /** No algorithm listed means that all are offered. */
  private record Row(Set<Feature> features, List<String> algorithms) {}

  private static final Row AMPHORA =
      new Row(EnumSet.complementOf(EnumSet.of(Feature.KEEPS_CLIENT_ADDRESS)), List.of());

  /** A provider without a row is taken to be like amphora. */
  private static final Map<String, Row> PROVIDERS =
      Map.of(
          "ovn",
          new Row(Set.of(Feature.TAGS, Feature.KEEPS_CLIENT_ADDRESS), List.of("SOURCE_IP_PORT")));

  /** Tags are the API's own, so they do not depend on the provider. */
  public static boolean hasTags(OctaviaVersion version) {
    return new Capabilities(version, "").has(Feature.TAGS);
  }

  public boolean has(Feature feature) {
    return version.minor() >= feature.since && row().features().contains(feature);
  }

  /** Empty if the provider offers them all. */
  public List<String> onlyAlgorithms() {
    return row().algorithms();
  }

  @Override
  public String toString() {
    return "Octavia " + version + (provider.isEmpty() ? "" : " with the provider " + provider);
  }

  private Row row() {
    return PROVIDERS.getOrDefault(provider, AMPHORA);
  }
}
