package occm.openstack.config;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.settings.ValueType;
import occm.core.text.NearestName;
import occm.openstack.config.Statement.Entry;
import occm.openstack.config.Statement.Header;

/**
 * A line that is ignored, but seems meant to restrict the Services.
 *
 * @param meant the name of the key, or of the section
 */
public record MisspeltRestriction(String place, String meant, String fix) {
  private static final int MOST_EDITS = 2;

  // Shorter names lie that close to unrelated words.
  private static final int LEAST_LETTERS_FOR_EDITS = 10;

  public Problem problem() {
    return new Problem(
        Reason.LOAD_BALANCER_RESTRICTION_MISSPELT,
        "%s is ignored, but seems meant to restrict the Services. So nothing new is opened."
            .formatted(place),
        fix + " Then restart the controller.");
  }

  static Optional<MisspeltRestriction> of(Entry entry, String file, List<SectionSpec> catalogue) {
    var value = entry.value().orElse("true");
    if (value.isEmpty() || ValueType.CONFIG_BOOLEAN.parse(value).equals(Optional.of(false))) {
      return Optional.empty();
    }
    return catalogue.stream()
        .flatMap(
            section ->
                section.keys().stream()
                    .filter(key -> key.restricts() && resembles(entry.key(), value, key))
                    .map(
                        key ->
                            new MisspeltRestriction(
                                file + ":" + entry.line(),
                                key.name(),
                                "Write it as %s under %s, or remove it."
                                    .formatted(key.name(), section.header()))))
        .findFirst();
  }

  /** For a header that names no section. All of a strict section's keys restrict. */
  static Optional<MisspeltRestriction> of(Header header, String file, List<SectionSpec> catalogue) {
    return NearestName.to(header.name(), catalogue.stream().map(SectionSpec::name).toList())
        .flatMap(
            name -> catalogue.stream().filter(section -> section.name().equals(name)).findFirst())
        .filter(section -> section.strict() && !section.name().equals(RegionKeys.SECTION))
        .map(
            section ->
                new MisspeltRestriction(
                    file + ":" + header.line(),
                    section.name(),
                    "Write it as %s, or remove the section.".formatted(section.header())));
  }

  /** A switch is also meant by a name that has its first word, as {@code internal = true} has. */
  private static boolean resembles(String typed, String value, ConfigKey<?> key) {
    var word = letters(typed);
    var name = letters(key.name());
    return NearestName.isWithin(
            name.length() < LEAST_LETTERS_FOR_EDITS ? 0 : MOST_EDITS, word, name)
        || (key.type().kind() == ValueType.Kind.SWITCH
            && key.type().parse(value).isPresent()
            && word.contains(key.name().replaceFirst("-.*", "")));
  }

  private static String letters(String text) {
    return text.toLowerCase(Locale.ROOT).replaceAll("[-_.]", "");
  }
}
