package occm.octavia.settings;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import occm.core.settings.ValueType;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.ConfigSection;

/** One annotation, and the cloud.conf key that gives its value when the annotation is absent. */
record Setting<T>(
    String annotation,
    ValueType<T> type,
    T fallback,
    Optional<Backing<?, T>> backing,
    Precedence precedence,
    Set<Trait> traits,
    String help) {
  static final String PREFIX = "loadbalancer.openstack.org/";

  /** Which wins when both the annotation and the Service's class set it. */
  enum Precedence {
    ANNOTATION,
    CLASS,
    CLASS_UNLESS_INTERNAL
  }

  enum Trait {
    /** An empty annotation overrides the key, rather than count as absent. */
    BLANKABLE,
    /** With the suffix {@code .<port>} it holds for that port alone. */
    PER_PORT,
    /** Upstream's controller ignores it. */
    EXTENSION
  }

  record Backing<K, T>(ConfigKey<K> key, Function<K, T> convert) {
    Optional<T> in(ConfigSection section) {
      return section.isSet(key) ? Optional.of(convert.apply(section.get(key))) : Optional.empty();
    }
  }

  static <T> Setting<T> of(String name, ValueType<T> type, T fallback, String help) {
    return new Setting<>(
        name.contains("/") ? name : PREFIX + name,
        type,
        fallback,
        Optional.empty(),
        Precedence.ANNOTATION,
        Set.of(),
        help);
  }

  static <K, T> Setting<T> over(
      ConfigKey<K> key, Function<K, T> convert, String name, ValueType<T> type, String help) {
    return new Setting<>(
        PREFIX + name,
        type,
        convert.apply(key.fallback()),
        Optional.of(new Backing<>(key, convert)),
        Precedence.ANNOTATION,
        Set.of(),
        help);
  }

  /** An annotation with the name and the meaning of its key. */
  static <T> Setting<T> like(ConfigKey<T> key, ValueType<T> type) {
    return over(key, Function.identity(), key.name(), type, key.help());
  }

  Setting<T> with(Precedence other) {
    return new Setting<>(annotation, type, fallback, backing, other, traits, help);
  }

  Setting<T> blankedByEmpty() {
    return with(Trait.BLANKABLE);
  }

  Setting<T> perPort() {
    return with(Trait.PER_PORT);
  }

  Setting<T> extension() {
    return with(Trait.EXTENSION);
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  private Setting<T> with(Trait trait) {
    var more = EnumSet.of(trait);
    more.addAll(traits);
    return new Setting<>(annotation, type, fallback, backing, precedence, more, help);
  }

  String shortName() {
    return annotation.substring(annotation.indexOf('/') + 1);
  }
}
