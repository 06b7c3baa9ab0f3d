package occm.octavia.settings;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import occm.core.settings.ValueType;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.ConfigSection;

/**
 * One annotation, and the cloud.conf key that gives its value when the annotation is absent. Only
 * {@link Annotations} calls the methods that change a setting, as it declares one.
 */
final class Setting<T> {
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
    /** Only the Service that a shared load balancer was made for can apply it. */
    OF_HOST,
    /** Its key in cloud.conf is ours, and only gives the annotation a default. */
    DEFAULTED,
    /** A Service is less protected without it. */
    RESTRICTS,
    /** Upstream's controller ignores it. */
    EXTENSION
  }

  record Backing<K, T>(ConfigKey<K> key, Function<K, T> convert) {
    Optional<T> in(ConfigSection section) {
      return section.isSet(key) ? Optional.of(convert.apply(section.get(key))) : Optional.empty();
    }
  }

  final String annotation;
  final ValueType<T> type;
  final T fallback;
  final String help;
  Optional<Backing<?, T>> backing = Optional.empty();
  Precedence precedence = Precedence.ANNOTATION;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

  Setting(String name, ValueType<T> type, T fallback, String help) {
    this.annotation = name.contains("/") ? name : PREFIX + name;
    this.type = type;
    this.fallback = fallback;
    this.help = help;
  }

  <K> Setting<T> backedBy(ConfigKey<K> key, Function<K, T> convert) {
    backing = Optional.of(new Backing<>(key, convert));
    return this;
  }

  Setting<T> with(Precedence other) {
    precedence = other;
    return this;
  }

  Setting<T> blankedByEmpty() {
    return with(Trait.BLANKABLE);
  }

  /** Unless it has a key already, cloud.conf can give it a default under its own name. */
  Setting<T> perPort() {
    if (backing.isEmpty()) {
      var key =
          ConfigKey.extension(
              shortName(), type, fallback, "The default of [the annotation](annotations.md).");
      backedBy(is(Trait.RESTRICTS) ? key.restricting() : key, value -> value).with(Trait.DEFAULTED);
    }
    return with(Trait.PER_PORT);
  }

  /** It names something in the Service's namespace, so cloud.conf has no default for it. */
  Setting<T> perPortOfNamespace() {
    return with(Trait.PER_PORT);
  }

  Setting<T> restricting() {
    return with(Trait.RESTRICTS);
  }

  Setting<T> ofHost() {
    return with(Trait.OF_HOST);
  }

  Setting<T> extension() {
    return with(Trait.EXTENSION);
  }

  private Setting<T> with(Trait trait) {
    traits.add(trait);
    return this;
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  String shortName() {
    return annotation.substring(annotation.indexOf('/') + 1);
  }
}
