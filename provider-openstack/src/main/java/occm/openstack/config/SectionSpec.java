package occm.openstack.config;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The keys of one section of cloud.conf.
 *
 * @param hasSubsections whether its header is written {@code [Name "subsection"]}
 * @param aliases other names that people write for a key, which upstream ignores
 * @param retired keys that no longer have an effect, each with a sentence of advice
 * @param strict whether an unknown key or a wrong header is an error, since ignoring it would lift
 *     a restriction
 */
public record SectionSpec(
    String name,
    boolean hasSubsections,
    List<ConfigKey<?>> keys,
    Map<String, ConfigKey<?>> aliases,
    Map<String, String> retired,
    boolean strict) {

  public static SectionSpec of(String name, ConfigKey<?>... keys) {
    return new SectionSpec(name, false, List.of(keys), Map.of(), Map.of(), false);
  }

  public static SectionSpec withSubsections(String name, ConfigKey<?>... keys) {
    return new SectionSpec(name, true, List.of(keys), Map.of(), Map.of(), false);
  }

  public SectionSpec aliasing(String alias, ConfigKey<?> key) {
    var more = new TreeMap<>(aliases);
    more.put(alias, key);
    return new SectionSpec(name, hasSubsections, keys, more, retired, strict);
  }

  public SectionSpec retiring(String key, String advice) {
    var more = new TreeMap<>(retired);
    more.put(key, advice);
    return new SectionSpec(name, hasSubsections, keys, aliases, more, strict);
  }

  public SectionSpec strictly() {
    return new SectionSpec(name, hasSubsections, keys, aliases, retired, true);
  }

  Optional<ConfigKey<?>> key(String word) {
    return keys.stream()
        .filter(key -> key.name().equals(word))
        .findFirst()
        .or(() -> Optional.ofNullable(aliases.get(word)));
  }

  public String header() {
    return "[" + name + (hasSubsections ? " \"name\"]" : "]");
  }
}
