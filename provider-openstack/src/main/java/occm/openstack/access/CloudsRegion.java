package occm.openstack.access;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import occm.core.text.Printable;
import occm.openstack.config.ConfigWarning;
import occm.openstack.config.ConfigWarning.Upstream;

/**
 * The region to use of an entry in clouds.yaml.
 *
 * @param name empty if no file names one
 * @param values what the entry's {@code regions} list sets for this region alone
 */
record CloudsRegion(String name, YamlTree values, List<ConfigWarning> warnings) {
  /**
   * Takes the configured region, or else the entry's first. Unlike in openstacksdk, {@code
   * region_name} beats {@code regions}, since the Go controller reads only that.
   */
  static CloudsRegion choose(CloudsEntry entry, String configured) {
    var regions = listed(entry, "regions");
    var names = regions.stream().map(CloudsRegion::nameOf).toList();
    var single = entry.text("region_name");
    var named =
        single.isEmpty()
            ? listed(entry, "region_name").stream().map(CloudsRegion::nameOf)
            : Stream.of(single.split(",")).map(String::strip);
    var name =
        Stream.of(Stream.of(configured), named, names.stream())
            .flatMap(each -> each)
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse("");
    var values =
        regions.stream()
            .filter(region -> nameOf(region).equals(name))
            .findFirst()
            .map(region -> region.field("values"))
            .orElse(YamlTree.NOTHING);

    var warnings = new ArrayList<ConfigWarning>();
    BiConsumer<String, Upstream> warn =
        (text, upstream) ->
            warnings.add(new ConfigWarning(entry.place(), Printable.line(text, 600), upstream));
    if (configured.isEmpty() && !name.equals(single)) {
      warn.accept(
          "the first of its regions, %s, is used. The Go controller reads no list of regions. Set region in [Global]."
              .formatted(name),
          Upstream.READS_DIFFERENTLY);
    } else if (!names.isEmpty() && !names.contains(name)) {
      warn.accept(
          "the region %s is not among its regions (%s), and is used all the same. Correct one of them."
              .formatted(name, String.join(", ", names)),
          Upstream.AGREES);
    } else if (configured.isEmpty() && !names.isEmpty() && !names.getFirst().equals(name)) {
      warn.accept(
          "region_name %s is used, where openstacksdk uses %s, the first of regions. Set region in [Global]."
              .formatted(name, names.getFirst()),
          Upstream.AGREES);
    }
    if (!values.fields().isEmpty()) {
      warn.accept(
          "the values of the region %s are used. The Go controller ignores them. Move them into the entry itself."
              .formatted(name),
          Upstream.READS_DIFFERENTLY);
    }
    return new CloudsRegion(name, values, warnings);
  }

  /** Vendors' profiles write addresses such as {@code https://{region_name}.example.org}. */
  String fillIn(String address) {
    return name.isEmpty() ? address : address.replace("{region_name}", name);
  }

  private static List<YamlTree> listed(CloudsEntry entry, String field) {
    return entry.layers().stream()
        .map(layer -> layer.field(field).items())
        .filter(items -> !items.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private static String nameOf(YamlTree region) {
    return region.text().isEmpty() ? region.field("name").text() : region.text();
  }
}
