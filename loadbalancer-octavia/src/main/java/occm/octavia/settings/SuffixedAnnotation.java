package occm.octavia.settings;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An annotation such as {@code proxy-protocol.https}, which sets a setting for one port. */
record SuffixedAnnotation(String name, Setting<?> setting, String suffix) {
  private static final Map<String, Setting<?>> SETTINGS =
      Annotations.ALL.stream()
          .filter(setting -> setting.is(Setting.Trait.PER_PORT))
          .collect(toMap(setting -> setting.annotation, setting -> setting));

  static Optional<SuffixedAnnotation> parse(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 || dot == name.length() - 1
        ? Optional.empty()
        : Optional.ofNullable(SETTINGS.get(name.substring(0, dot)))
            .map(setting -> new SuffixedAnnotation(name, setting, name.substring(dot + 1)));
  }

  /** Sorted by name. */
  static List<SuffixedAnnotation> among(Map<String, String> annotations) {
    return annotations.keySet().stream()
        .flatMap(name -> parse(name).stream())
        .sorted(comparing(SuffixedAnnotation::name))
        .toList();
  }
}
