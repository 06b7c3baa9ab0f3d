package occm.openstack.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The section {@code [Region "name"]}. It has no keys of its own, but overrides those of other
 * sections for one region.
 */
public final class RegionKeys {
  static final String SECTION = "Region";

  /** The sections whose keys a region may set. */
  public static final List<String> OVERRIDDEN =
      List.of("Global", "Networking", "Route", "LoadBalancer");

  /** The keys of those that are the same for all regions. */
  public static final List<String> CLUSTER_WIDE =
      List.of(
          "mode",
          "enabled",
          "load-balancer-class",
          "load-balancer-class-only",
          "namespace-isolation");

  /** Each names something that only one region has. */
  public static final List<String> NEVER_INHERITED =
      List.of(
          "region",
          "router-id",
          "compute-endpoint-override",
          "network-endpoint-override",
          "load-balancer-endpoint-override",
          "key-manager-endpoint-override");

  /** Keys that only work together, so a region that sets one of a group inherits none of it. */
  public static final List<List<String>> GROUPS =
      List.of(
          List.of(
              "username",
              "user-id",
              "password",
              "token",
              "application-credential-id",
              "application-credential-name",
              "application-credential-secret",
              "trust-id",
              "trustee-id",
              "trustee-password"),
          List.of("tenant-id", "tenant-name"),
          List.of(
              "domain-id",
              "domain-name",
              "user-domain-id",
              "user-domain-name",
              "tenant-domain-id",
              "tenant-domain-name"),
          List.of("ca-file", "cafilecontents", "tls-insecure"),
          List.of(
              "subnet-id",
              "network-id",
              "member-subnet-id",
              "floating-network-id",
              "floating-subnet-id",
              "floating-subnet",
              "floating-subnet-tags"));

  /** All that another cloud inherits of [Global], so that it is never sent this one's secrets. */
  public static final List<String> FOR_ANY_CLOUD =
      List.of("mode", "max-concurrent-requests", "clouds-file");

  private static final Pattern LABEL_VALUE =
      Pattern.compile("[A-Za-z0-9]([A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?");

  private RegionKeys() {}

  static SectionSpec section(List<SectionSpec> others) {
    var keys = new ArrayList<ConfigKey<?>>();
    var aliases = new TreeMap<String, ConfigKey<?>>();
    var retired = new TreeMap<String, String>();
    for (var spec : others) {
      if (OVERRIDDEN.contains(spec.name())) {
        spec.keys().stream().filter(key -> !CLUSTER_WIDE.contains(key.name())).forEach(keys::add);
        aliases.putAll(spec.aliases());
        retired.putAll(spec.retired());
      }
    }
    // Strict, since a misspelt auth-url would send the section's password to the wrong cloud.
    return new SectionSpec(SECTION, true, List.copyOf(keys), aliases, retired, true);
  }

  /** The name goes into provider IDs and labels. */
  static void checkName(Statement.Header header, ConfigProblems problems) {
    if (!LABEL_VALUE.matcher(header.subsection()).matches()) {
      throw problems.error(
          header.line(),
          header.subsection().isEmpty()
              ? "the region has no name."
              : "the region's name is not a valid label value.",
          "Write [Region \"name\"], with up to 63 letters, digits, dots, dashes and underscores. If the catalog has another name for it, give that in the key region.");
    }
  }

  /** The entries of one of the {@link #OVERRIDDEN} sections, as a region reads them. */
  static Map<String, List<Statement.Entry>> overlay(
      SectionSpec spec, ConfigSection shared, Statement.Header header, ConfigSection own) {
    var entries = new HashMap<>(shared.entries());
    entries.keySet().removeAll(NEVER_INHERITED);
    GROUPS.stream()
        .filter(group -> !Collections.disjoint(group, own.entries().keySet()))
        .forEach(entries.keySet()::removeAll);
    if (spec.equals(GlobalKeys.SECTION)) {
      if (own.isSet(GlobalKeys.AUTH_URL) || own.isSet(GlobalKeys.CLOUD)) {
        entries.keySet().retainAll(FOR_ANY_CLOUD);
      }
      if (own.isSet(GlobalKeys.CLOUD)) {
        entries.put(GlobalKeys.USE_CLOUDS.name(), implied(header, GlobalKeys.USE_CLOUDS, "true"));
      } else if (own.isSet(GlobalKeys.AUTH_URL)) {
        entries.remove(GlobalKeys.CLOUDS_FILE.name());
      }
    }
    entries.putAll(own.entries());
    if (!own.isSet(GlobalKeys.REGION)) {
      entries.put(
          GlobalKeys.REGION.name(), implied(header, GlobalKeys.REGION, header.subsection()));
    }
    return entries;
  }

  private static List<Statement.Entry> implied(
      Statement.Header header, ConfigKey<?> key, String value) {
    return List.of(
        new Statement.Entry(header.line(), key.name(), Optional.of(value), Statement.Comment.NONE));
  }
}
