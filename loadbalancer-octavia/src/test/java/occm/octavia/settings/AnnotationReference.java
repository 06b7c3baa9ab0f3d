package occm.octavia.settings;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import occm.octavia.model.stored.StateAnnotation;

/** Renders the catalogue of annotations as Markdown. */
final class AnnotationReference {
  private AnnotationReference() {}

  static String page() {
    return """
        # Service annotations

        Generated from the controller's catalogue. Names without a `/` have the prefix `%s`.

        Some settings can also come from cloud.conf. The Precedence column lists their sources, and the first one that is set wins:

        - *annotation*: the annotation on the Service;
        - *class*: the key in the `[LoadBalancerClass]` section that the Service selects;
        - *config*: the key in `[LoadBalancer]`.

        An empty annotation counts as absent, except where marked †: there it overrides cloud.conf. So does an empty one that upstream ignores.
        The three `floating-subnet` settings are read together, from the first source that sets any of them.

        Those marked ‡ [take a suffix](../guides/ports.md) `.<port number or name>`, which wins over the plain annotation on that port. Upstream ignores a name with a suffix.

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
            Stream.of(StateAnnotation.values())
                .map(state -> "| `%s` | %s |".formatted(name(state.annotation()), state.help()))
                .collect(joining("\n")));
  }

  private static String row(Setting<?> setting) {
    var fallback = Effective.text(setting.fallback);
    return "| `%s`%s | %s | %s | %s | %s |"
        .formatted(
            name(setting.annotation),
            (setting.is(Setting.Trait.BLANKABLE) ? " †" : "")
                + (setting.is(Setting.Trait.PER_PORT) ? " ‡" : ""),
            setting.type.expected(),
            fallback.isEmpty() ? "" : "`" + fallback + "`",
            precedence(setting),
            setting.help + (setting.is(Setting.Trait.EXTENSION) ? " Upstream ignores it." : ""));
  }

  private static String precedence(Setting<?> setting) {
    if (setting.backing.isEmpty()) {
      return "";
    }
    var key = setting.backing.get().key();
    var named = key.name().equals(setting.shortName()) ? "" : " (`" + key.name() + "`)";
    if (LoadBalancerSections.CLASS.keys().stream()
        .noneMatch(one -> one.name().equals(key.name()))) {
      return "annotation, config" + named;
    }
    return switch (setting.precedence) {
      case ANNOTATION -> "annotation, class, config" + named;
      case CLASS -> "class, annotation, config";
      case CLASS_UNLESS_INTERNAL ->
          "class, annotation, config; for an internal Service, the annotation comes first";
    };
  }

  private static String name(String annotation) {
    return annotation.replace(Setting.PREFIX, "");
  }
}
