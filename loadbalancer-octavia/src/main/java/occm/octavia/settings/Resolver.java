package occm.octavia.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.text.Printable;
import occm.octavia.settings.Effective.Source;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigSection;

/** Finds each setting's value for one Service, and gathers what is wrong with them. */
final class Resolver {
  private static final int LONGEST_QUOTE = 100;

  final List<Problem> errors = new ArrayList<>();
  final List<Problem> warnings = new ArrayList<>();
  final List<Effective> effective = new ArrayList<>();

  private final Map<String, String> annotations;
  private final ConfigSection config;
  private final Optional<ConfigSection> chosenClass;

  Resolver(Map<String, String> annotations, CloudConfig file) {
    this.annotations = annotations;
    this.config = file.section(LoadBalancerKeys.SECTION);
    var classes = file.subsections(LoadBalancerKeys.CLASS);
    var className = raw(Annotations.CLASS);
    this.chosenClass = Optional.ofNullable(classes.get(className));
    if (!className.isEmpty() && chosenClass.isEmpty()) {
      reject(
          Annotations.CLASS.annotation(),
          className,
          "the name of a [LoadBalancerClass] in cloud.conf: "
              + (classes.isEmpty() ? "there is none" : String.join(", ", classes.keySet())));
    }
    Annotations.ALL.forEach(this::check);
  }

  <T> T get(Setting<T> setting) {
    return get(setting, setting.precedence() != Setting.Precedence.ANNOTATION);
  }

  <T> T get(Setting<T> setting, boolean classFirst) {
    return firstOf(
        setting,
        classFirst
            ? List.of(Source.CLASS, Source.ANNOTATION, Source.CONFIG)
            : List.of(Source.ANNOTATION, Source.CLASS, Source.CONFIG));
  }

  <T> T firstOf(Setting<T> setting, List<Source> order) {
    for (var source : order) {
      var value = in(source, setting);
      if (value.isPresent()) {
        return chosen(setting, value.get(), source);
      }
    }
    return chosen(setting, setting.fallback(), Source.DEFAULT);
  }

  <T> T chosen(Setting<T> setting, T value, Source source) {
    effective.add(new Effective(setting.shortName(), Effective.text(value), source));
    return value;
  }

  <T> Optional<T> in(Source source, Setting<T> setting) {
    return switch (source) {
      case ANNOTATION -> annotated(setting);
      case CLASS ->
          chosenClass.flatMap(section -> setting.backing().flatMap(backing -> backing.in(section)));
      case CONFIG -> setting.backing().flatMap(backing -> backing.in(config));
      case SPEC, DEFAULT -> Optional.empty();
    };
  }

  /** Whether it is well formed, yet spelt in a way that upstream takes as absent. */
  boolean isRespelt(Setting<?> setting) {
    return annotated(setting).isPresent()
        && !raw(setting).equals(setting.type().normalizer().apply(raw(setting)));
  }

  boolean isMalformed(Setting<?> setting) {
    return !raw(setting).isEmpty() && annotated(setting).isEmpty();
  }

  void reject(String name, String value, String accepted) {
    errors.add(
        new Problem(
            "InvalidSetting",
            "%s is %s.".formatted(name, quote(value)),
            "It must be " + accepted + "."));
  }

  private <T> Optional<T> annotated(Setting<T> setting) {
    if (raw(setting).isEmpty()) {
      return Optional.of(setting.fallback())
          .filter(_ -> setting.blankable() && annotations.containsKey(setting.annotation()));
    }
    return setting.type().parse(raw(setting));
  }

  private String raw(Setting<?> setting) {
    return annotations.getOrDefault(setting.annotation(), "");
  }

  private void check(Setting<?> setting) {
    var raw = raw(setting);
    if (isMalformed(setting)) {
      reject(setting.annotation(), raw, setting.type().expected());
    } else if (isRespelt(setting)) {
      var normalized = quote(setting.type().normalizer().apply(raw));
      warnings.add(
          new Problem(
              "LoadBalancerAnnotationRespelt",
              "%s is %s, which is read as %s here but not by upstream's controller."
                  .formatted(setting.annotation(), quote(raw), normalized),
              "Write " + normalized + "."));
    }
  }

  private static String quote(String value) {
    return "\"" + Printable.line(value, LONGEST_QUOTE) + "\"";
  }
}
