package occm.openstack.config;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import occm.metadata.MetadataSource;
import occm.openstack.config.ConfigWarning.Upstream;

/** The keys of [Metadata]. */
public final class MetadataKeys {
  public static final ConfigKey<List<MetadataSource>> SEARCH_ORDER =
      new ConfigKey<>(
          "search-order",
          Syntax.single(
              "configDrive, metadataService, or both with a comma between",
              Syntax.Kind.TEXT,
              MetadataKeys::searchOrder),
          List.of(MetadataSource.values()),
          "Where to look for the metadata of the server that the controller runs on.");

  public static final ConfigKey<Duration> REQUEST_TIMEOUT =
      new ConfigKey<>(
          "request-timeout",
          Syntax.DURATION,
          Duration.ofMinutes(1),
          "The limit on each request to an OpenStack API, from connecting to the last byte; 0 means the default. Despite the section, it does not apply to metadata.");

  public static final ConfigKey<String> CONFIG_DRIVE_PATH =
      ConfigKey.extension(
          "config-drive-path",
          Syntax.TEXT,
          "",
          "The config drive: a folder where it is mounted, a device or an image. If unset, `/mnt/config` and `/dev/disk/by-label/config-2` are tried.");

  public static final SectionSpec SECTION =
      SectionSpec.of("Metadata", SEARCH_ORDER, REQUEST_TIMEOUT, CONFIG_DRIVE_PATH);

  private MetadataKeys() {}

  private static Reading<List<MetadataSource>> searchOrder(String text) {
    var words = Stream.of(text.split(",", -1)).map(String::strip).toList();
    var order =
        words.stream()
            .flatMap(
                word ->
                    Stream.of(MetadataSource.values())
                        .filter(source -> source.toString().equalsIgnoreCase(word)))
            .toList();
    if (order.size() != words.size() || order.size() > MetadataSource.values().length) {
      return new Reading.Malformed<>();
    }
    return order.stream().map(MetadataSource::toString).toList().equals(words)
        ? new Reading.Exact<>(order)
        : new Reading.Tolerated<>(
            order, "should be spelt configDrive and metadataService.", Upstream.REFUSES);
  }
}
