package occm.octavia.settings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.octavia.settings.Effective.Source;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.ConfigSection;

/** Finds each setting's value for one Service, or for one of its ports. */
final class Resolver {
  final Findings findings;
  private final Map<String, String> annotations;
  private final ConfigSection config;
  private final Optional<ConfigSection> chosenClass;

  /** The suffixed annotations that win over the plain ones, by the plain one's name. */
  private final Map<String, String> suffixed;

  private Resolver(
      Map<String, String> annotations,
      ConfigSection config,
      Optional<ConfigSection> chosenClass,
      Map<String, String> suffixed,
      Findings findings) {
    this.annotations = annotations;
    this.config = config;
    this.chosenClass = chosenClass;
    this.suffixed = suffixed;
    this.findings = findings;
  }

  /** Also checks each annotation that has no suffix. */
  static Resolver of(Map<String, String> annotations, CloudConfig file) {
    var classes = file.subsections(LoadBalancerSections.CLASS);
    var className = annotations.getOrDefault(Annotations.CLASS.annotation, "");
    var resolver =
        new Resolver(
            annotations,
            file.section(LoadBalancerSections.SECTION),
            Optional.ofNullable(classes.get(className)),
            Map.of(),
            new Findings());
    if (!className.isEmpty() && resolver.chosenClass.isEmpty()) {
      resolver.findings.reject(
          Annotations.CLASS.annotation,
          className,
          "the name of a [LoadBalancerClass] in cloud.conf: "
              + (classes.isEmpty() ? "there is none" : String.join(", ", classes.keySet())));
    }
    Annotations.ALL.forEach(resolver::check);
    return resolver;
  }

  /** Also checks the annotations whose suffix names this port. */
  Resolver forPort(NamedPort port, List<SuffixedAnnotation> all) {
    var winners = new HashMap<String, String>();
    for (var one : all.stream().filter(one -> port.isNamedBy(one.suffix())).toList()) {
      var setting = one.setting();
      var alone = with(Map.of(setting.annotation, one.name()));
      alone.check(setting);
      var earlier =
          alone.annotated(setting).map(_ -> winners.putIfAbsent(setting.annotation, one.name()));
      if (earlier.isPresent()
          && !with(winners).annotated(setting).equals(alone.annotated(setting))) {
        findings.conflict(
            "%s and %s give the port %s different values."
                .formatted(earlier.get(), one.name(), port),
            "Remove one of them.");
      }
    }
    return with(winners);
  }

  <T> T get(Setting<T> setting) {
    return get(setting, setting.precedence != Setting.Precedence.ANNOTATION);
  }

  <T> T get(Setting<T> setting, boolean classFirst) {
    return firstOf(
        setting,
        classFirst
            ? List.of(Source.CLASS, Source.ANNOTATION, Source.CONFIG)
            : List.of(Source.ANNOTATION, Source.CLASS, Source.CONFIG));
  }

  <T> T get(ConfigKey<T> key) {
    return config.get(key);
  }

  <T> T firstOf(Setting<T> setting, List<Source> order) {
    for (var source : order) {
      var value = in(source, setting);
      if (value.isPresent()) {
        return chosen(setting, value.get(), source);
      }
    }
    return chosen(setting, setting.fallback, Source.DEFAULT);
  }

  <T> T chosen(Setting<T> setting, T value, Source source) {
    var name = nameOf(setting);
    findings.chose(
        new Effective(name.substring(name.indexOf('/') + 1), Effective.text(value), source));
    return value;
  }

  <T> Optional<T> in(Source source, Setting<T> setting) {
    return switch (source) {
      case ANNOTATION -> annotated(setting);
      case CLASS ->
          chosenClass.flatMap(section -> setting.backing.flatMap(backing -> backing.in(section)));
      case CONFIG -> setting.backing.flatMap(backing -> backing.in(config));
      case SPEC, DEFAULT -> Optional.empty();
    };
  }

  boolean isAnnotated(Setting<?> setting) {
    return annotated(setting).isPresent();
  }

  /**
   * Whether cloud.conf gives the annotation a default under its own name, which upstream ignores.
   */
  boolean hasDefault(Setting<?> setting) {
    return setting.is(Setting.Trait.DEFAULTED)
        && (in(Source.CLASS, setting).isPresent() || in(Source.CONFIG, setting).isPresent());
  }

  /** Whether an annotation, or else its default, has a value that is not empty. */
  boolean isSet(Setting<?> setting) {
    return isAnnotated(setting) ? !raw(setting).isEmpty() : hasDefault(setting);
  }

  boolean isSuffixed(Setting<?> setting) {
    return suffixed.containsKey(setting.annotation);
  }

  /** The annotation that gives the setting's value here. */
  String nameOf(Setting<?> setting) {
    return suffixed.getOrDefault(setting.annotation, setting.annotation);
  }

  /** Whether it is well formed, yet spelt in a way that upstream takes as absent. */
  boolean isRespelt(Setting<?> setting) {
    return isAnnotated(setting)
        && !setting.is(Setting.Trait.EXTENSION)
        && !isSuffixed(setting)
        && !raw(setting).equals(setting.type.normalizer().apply(raw(setting)));
  }

  boolean isMalformed(Setting<?> setting) {
    return !raw(setting).isEmpty() && !isAnnotated(setting);
  }

  private Resolver with(Map<String, String> names) {
    return new Resolver(annotations, config, chosenClass, names, findings);
  }

  /**
   * An empty value takes a setting of our own off one port, or off a Service that has it by
   * default.
   */
  private <T> Optional<T> annotated(Setting<T> setting) {
    if (raw(setting).isEmpty()) {
      boolean blankable =
          setting.is(Setting.Trait.BLANKABLE)
              || ((isSuffixed(setting) || hasDefault(setting))
                  && setting.is(Setting.Trait.EXTENSION));
      return Optional.of(setting.fallback)
          .filter(_ -> blankable && annotations.containsKey(nameOf(setting)));
    }
    return setting.type.parse(raw(setting));
  }

  private String raw(Setting<?> setting) {
    return annotations.getOrDefault(nameOf(setting), "");
  }

  private void check(Setting<?> setting) {
    var raw = raw(setting);
    if (isMalformed(setting)) {
      findings.reject(nameOf(setting), raw, setting.type.expected());
    } else if (isRespelt(setting)) {
      findings.respelt(setting.annotation, raw, setting.type.normalizer().apply(raw));
    }
  }
}
