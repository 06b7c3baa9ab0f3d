package occm.octavia.settings;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.text.NearestName;
import occm.octavia.model.stored.StateAnnotation;

/**
 * Finds annotations whose names are nearly ours. A misspelt one has no effect, so it must not go
 * unnoticed.
 */
final class Misspellings {
  private static final int MOST_WARNINGS = 10;
  private static final int MOST_EDITS = 2;

  /** Every known annotation, by the part of its name after the slash. */
  private static final Map<String, String> KNOWN =
      Stream.concat(
              Annotations.ALL.stream().map(setting -> setting.annotation),
              Stream.of(StateAnnotation.values()).map(StateAnnotation::annotation))
          .collect(toMap(Misspellings::localName, name -> name, (same, _) -> same));

  private static final Map<String, Setting<?>> BY_LOCAL_NAME =
      Annotations.ALL.stream().collect(toMap(Setting::shortName, setting -> setting));

  private final Map<String, String> annotations;
  private final Map<String, Setting<?>> restrictions = new TreeMap<>();
  private final List<String> suspects;

  Misspellings(Map<String, String> annotations) {
    this.annotations = annotations;
    // Comparing names is the costly part, so each is judged once.
    var others = new ArrayList<String>();
    for (var name : new TreeSet<>(annotations.keySet())) {
      if (!name.equals(KNOWN.get(localName(name))) && SuffixedAnnotation.parse(name).isEmpty()) {
        restrictionMeantBy(name).ifPresent(meant -> restrictions.put(name, meant));
        if (!restrictions.containsKey(name) && hasOurPrefix(name)) {
          others.add(name);
        }
      }
    }
    this.suspects = Stream.concat(restrictions.keySet().stream(), others.stream()).toList();
  }

  List<Problem> warnings() {
    var warnings =
        new ArrayList<>(suspects.stream().limit(MOST_WARNINGS).map(Misspellings::warning).toList());
    if (suspects.size() > MOST_WARNINGS) {
      var cause = "%d more annotations have no meaning.".formatted(suspects.size() - MOST_WARNINGS);
      warnings.add(new Problem(Reason.LOAD_BALANCER_ANNOTATION_UNKNOWN, cause, "Remove them."));
    }
    return warnings;
  }

  /**
   * Present if a misspelt name asks for this restriction, unless it {@code holds} already or the
   * right name is there too. One for a single port may ask for more than holds.
   */
  Optional<Problem> of(Setting<?> restriction, boolean holds) {
    boolean moot = holds || annotations.containsKey(restriction.annotation);
    for (var name : suspects) {
      var suffix = suffixOf(name, restriction);
      boolean off = annotations.getOrDefault(name, "").strip().matches("(?i)(false)?");
      if (restriction.equals(restrictions.get(name)) && !off && !(moot && suffix.isEmpty())) {
        return Optional.of(
            new Problem(
                Reason.LOAD_BALANCER_RESTRICTION_MISSPELT,
                "The annotation %s has no meaning, but seems meant to limit who may connect. So nothing new is opened."
                    .formatted(name),
                "Rename it to %s, or remove it.".formatted(restriction.annotation + suffix)));
      }
    }
    return Optional.empty();
  }

  private static Problem warning(String name) {
    var stem = withoutSuffix(name);
    var meant =
        restrictionMeantBy(name)
            .or(
                () ->
                    NearestName.to(localName(stem), BY_LOCAL_NAME.keySet()).map(BY_LOCAL_NAME::get))
            .map(setting -> setting.annotation + suffixOf(name, setting))
            .or(() -> NearestName.to(localName(name), KNOWN.keySet()).map(KNOWN::get));
    var fix =
        stem.equals(KNOWN.get(localName(stem)))
            ? stem + " holds for the whole Service, and takes no port."
            : meant.map("Did you mean %s?"::formatted).orElse("Remove it.");
    return new Problem(
        Reason.LOAD_BALANCER_ANNOTATION_UNKNOWN,
        "The annotation " + name + " has no meaning.",
        fix);
  }

  /** As in ".443"; empty if the name has none, or the setting takes none. */
  private static String suffixOf(String name, Setting<?> meant) {
    return meant.is(Setting.Trait.PER_PORT) ? name.substring(withoutSuffix(name).length()) : "";
  }

  /** A name with several dots has them in place of hyphens. */
  private static String withoutSuffix(String name) {
    return localName(name).matches("[^.]+\\.[^.]+")
        ? name.substring(0, name.lastIndexOf('.'))
        : name;
  }

  /**
   * Charts set other clouds' annotations side by side, such as {@code aws-load-balancer-internal},
   * so outside our prefix only a close match counts.
   */
  private static Optional<Setting<?>> restrictionMeantBy(String name) {
    var word = letters(localName(name));
    boolean ours = hasOurPrefix(name) || word.contains("openstack");
    if ((ours && word.contains("internal")) || isNear(word, Annotations.INTERNAL.shortName())) {
      return Optional.of(Annotations.INTERNAL);
    }
    for (var setting : List.<Setting<?>>of(Annotations.TLS_SECRETS, Annotations.CLIENT_CA_SECRET)) {
      if (hasOurPrefix(name)
          && isNear(letters(localName(withoutSuffix(name))), setting.shortName())) {
        return Optional.of(setting);
      }
    }
    boolean ranges = ours && (word.contains("sourcerange") || word.contains("allowedcidr"));
    return ranges
            || Stream.of(word, letters(localName(withoutSuffix(name))))
                .anyMatch(some -> isNear(some, Annotations.SOURCE_RANGES.shortName()))
        ? Optional.of(Annotations.SOURCE_RANGES)
        : Optional.empty();
  }

  private static boolean hasOurPrefix(String name) {
    var prefix = name.substring(0, name.indexOf('/') + 1);
    return prefix.equals(Setting.PREFIX)
        || NearestName.isWithin(MOST_EDITS + 1, letters(prefix), letters(Setting.PREFIX));
  }

  private static boolean isNear(String word, String known) {
    return NearestName.isWithin(MOST_EDITS, word, letters(known));
  }

  private static String letters(String text) {
    return text.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "").replace(".", "");
  }

  private static String localName(String name) {
    return name.substring(name.indexOf('/') + 1);
  }
}
