package occm.octavia.settings;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** Renders the catalogue of annotations as Markdown. */
final class AnnotationReference {
  private AnnotationReference() {}

  static String page() {
    return """
        # Service annotations

        Generated from the controller's catalogue. Names without a `/` have the prefix `%s`.

        A is the annotation, K the key of the Service's class, and C the key of `[LoadBalancer]`; the first one that is set wins.
        An empty annotation counts as absent, except where marked †: there it overrides C.
        The first of K, A and C that sets any of the three `floating-subnet` settings supplies all three.

        | Annotation | Value | Default | Precedence | Meaning |
        |---|---|---|---|---|
        %s

        ## Written by the controller

        | Annotation | Holds |
        |---|---|
        %s
        """
        .formatted(
            Setting.PREFIX,
            Annotations.ALL.stream().map(AnnotationReference::row).collect(joining("\n")),
            Stream.of(Memo.values())
                .map(memo -> "| `%s` | %s |".formatted(name(memo.annotation()), memo.help()))
                .collect(joining("\n")));
  }

  private static String row(Setting<?> setting) {
    var fallback = Effective.text(setting.fallback());
    return "| `%s`%s | %s | %s | %s | %s |"
        .formatted(
            name(setting.annotation()),
            setting.blankable() ? " †" : "",
            setting.type().expected(),
            fallback.isEmpty() ? "" : "`" + fallback + "`",
            precedence(setting),
            setting.help());
  }

  private static String precedence(Setting<?> setting) {
    if (setting.backing().isEmpty()) {
      return "";
    }
    var key = setting.backing().get().key();
    if (!LoadBalancerKeys.CLASS.keys().contains(key)) {
      return key.name().equals(setting.shortName()) ? "A, C" : "A, C (`" + key.name() + "`)";
    }
    return switch (setting.precedence()) {
      case ANNOTATION -> "A, K, C";
      case CLASS -> "K, A, C";
      case CLASS_UNLESS_INTERNAL -> "K, A, C; if internal A, K, C";
    };
  }

  private static String name(String annotation) {
    return annotation.replace(Setting.PREFIX, "");
  }
}
