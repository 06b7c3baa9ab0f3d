package occm.app.wiring;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import occm.core.text.GoDuration;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.RegionKeys;
import occm.openstack.config.SectionSpec;

/** Renders sections of the catalogue as Markdown. */
final class ConfigReference {
  private ConfigReference() {}

  /** A whole page, with one table per section. */
  static String page(String title, List<SectionSpec> sections) {
    return """
        # %s

        <!-- Generated from the catalogue of keys. A test fails when it is stale. -->

        A key marked † is particular to this controller. The Go controller ignores it.
        """
            .formatted(title)
        + sections.stream().map(ConfigReference::section).collect(joining())
        + region();
  }

  private static String region() {
    return
"""

## `[Region "name"]`

Adds a [region](../regions.md). The Go controller ignores the whole section. It takes the keys of %s, except %s. A key that it does not set is inherited, with these exceptions:

- Never inherited: %s. `region` defaults to the section's name.
- A section that sets `auth-url` or `cloud` is another cloud, and of `[Global]` inherits only %s. `cloud` implies `use-clouds`.
- A section that sets any key of one of these groups, even to `""`, inherits none of that group:
"""
            .formatted(
                quoted(RegionKeys.OVERRIDDEN.stream().map("[%s]"::formatted).toList()),
                quoted(RegionKeys.CLUSTER_WIDE),
                quoted(RegionKeys.NEVER_INHERITED),
                quoted(RegionKeys.FOR_ANY_CLOUD))
        + RegionKeys.GROUPS.stream().map(group -> "  - " + quoted(group) + "\n").collect(joining());
  }

  private static String quoted(List<String> names) {
    return names.stream().collect(joining("`, `", "`", "`"));
  }

  private static String section(SectionSpec spec) {
    var text = new StringBuilder("\n## `" + spec.header() + "`\n\n");
    text.append("| Key | Type | Default | Meaning |\n|---|---|---|---|\n");
    spec.keys().forEach(key -> text.append(row(spec, key)));
    if (!spec.retired().isEmpty()) {
      text.append("\nThese older keys have no effect, and raise a warning:\n\n");
      text.append("| Key | Advice |\n|---|---|\n");
      spec.retired()
          .forEach((key, advice) -> text.append("| `%s` | %s |\n".formatted(key, advice)));
    }
    return text.toString();
  }

  private static String row(SectionSpec spec, ConfigKey<?> key) {
    var aliases =
        spec.aliases().entrySet().stream()
            .filter(alias -> alias.getValue().equals(key))
            .map(alias -> " Also read as `" + alias.getKey() + "`†.")
            .collect(joining());
    var fallback = written(key.fallback());
    return "| `%s`%s | %s | %s | %s |\n"
        .formatted(
            key.name(),
            key.extension() ? "†" : "",
            key.type().expected(),
            fallback.isEmpty() ? "" : "`" + fallback + "`",
            key.help().replace("|", "\\|") + aliases);
  }

  private static String written(Object value) {
    return switch (value) {
      case Duration duration -> GoDuration.format(duration);
      case Enum<?> constant when constant.toString().equals(constant.name()) ->
          constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
      case Optional<?> optional -> optional.map(ConfigReference::written).orElse("");
      case Collection<?> items ->
          items.stream().map(ConfigReference::written).collect(joining(","));
      case Map<?, ?> pairs -> written(pairs.entrySet());
      default -> value.toString();
    };
  }
}
