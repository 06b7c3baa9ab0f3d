package occm.openstack.access;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.openstack.config.ConfigException;
import occm.openstack.config.TextFile;

/**
 * One cloud of clouds.yaml, with its entries in the related files.
 *
 * @param layers its entries in secure.yaml, clouds.yaml and clouds-public.yaml, in order of
 *     precedence
 * @param unknownProfile the profile that it names, if no clouds-public.yaml has that
 */
record CloudsEntry(String place, List<YamlTree> layers, Optional<String> unknownProfile) {
  /** The same entry, with a region's values overriding all others. */
  CloudsEntry overriddenBy(YamlTree values) {
    return new CloudsEntry(
        place, Stream.concat(Stream.of(values), layers.stream()).toList(), unknownProfile);
  }

  /** The first of the fields that has a value, such as {@code auth.username}; otherwise empty. */
  String text(String... fields) {
    return Stream.of(fields)
        .flatMap(field -> layers.stream().map(layer -> textAt(layer, field)))
        .filter(text -> !text.isEmpty())
        .findFirst()
        .map(this::requireDecoded)
        .orElse("");
  }

  private static String textAt(YamlTree layer, String field) {
    var node = layer;
    for (var name : field.split("\\.")) {
      node = node.field(name);
    }
    return node.text();
  }

  private String requireDecoded(String text) {
    if (text.indexOf(TextFile.UNDECODABLE) >= 0) {
      throw new ConfigException(
          place + " has a value with bytes that are not UTF-8.", "Save the file as UTF-8.");
    }
    return text;
  }
}
