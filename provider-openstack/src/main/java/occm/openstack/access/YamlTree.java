package occm.openstack.access;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A YAML node with aliases and merge keys resolved. Every scalar stays the text that was written,
 * so a password such as 007 or 1e3 is not taken for a number.
 *
 * @param text empty unless the node is a scalar other than null
 * @param fields a mapping's; for a sequence, those of the mappings in it
 * @param items empty unless the node is a sequence
 */
record YamlTree(String text, Map<String, YamlTree> fields, List<YamlTree> items) {
  static final YamlTree NOTHING = new YamlTree("", Map.of(), List.of());

  /** A field's name may be written in any case, and with {@code -} for {@code _}. */
  static String normalize(String name) {
    return name.replace('-', '_').toLowerCase(Locale.ROOT);
  }

  YamlTree field(String name) {
    var exact = fields.get(name);
    return exact != null
        ? exact
        : fields.entrySet().stream()
            .filter(field -> normalize(field.getKey()).equals(name))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(NOTHING);
  }

  @Override
  public String toString() {
    return "YAML node";
  }
}
