package occm.openstack.config;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.settings.ValueType;
import occm.core.settings.ValueType.Kind;
import occm.metadata.MetadataSource;
import occm.openstack.config.ConfigKey.Warning;
import occm.openstack.config.ConfigWarning.Upstream;

/** The keys of [Metadata]. */
public final class MetadataKeys {
  public static final ConfigKey<List<MetadataSource>> SEARCH_ORDER =
      new ConfigKey<>(
              "search-order",
              ValueType.of(
                  Kind.TEXT,
                  "configDrive, metadataService, or both with a comma between",
                  MetadataKeys::searchOrder),
              List.of(MetadataSource.values()),
              "Where to look for the metadata of the server that the controller runs on.")
          .withWarning(MetadataKeys::searchOrderWarning);

  public static final ConfigKey<Duration> REQUEST_TIMEOUT =
      new ConfigKey<>(
          "request-timeout",
          ConfigTypes.DURATION,
          Duration.ofMinutes(1),
          "The limit on each request to an OpenStack API, from connecting to the last byte; 0 means the default. Despite the section, it does not apply to metadata.");

  public static final ConfigKey<String> CONFIG_DRIVE_PATH =
      ConfigKey.extension(
          "config-drive-path",
          ValueType.TEXT,
          "",
          "The config drive: a folder where it is mounted, a device or an image. If unset, `/mnt/config` and `/dev/disk/by-label/config-2` are tried.");

  public static final SectionSpec SECTION =
      SectionSpec.of("Metadata", SEARCH_ORDER, REQUEST_TIMEOUT, CONFIG_DRIVE_PATH);

  private MetadataKeys() {}

  private static Optional<List<MetadataSource>> searchOrder(String text) {
    return ValueType.parseEach(words(text), MetadataKeys::source)
        .filter(order -> order.size() <= MetadataSource.values().length);
  }

  private static Optional<Warning> searchOrderWarning(String text) {
    return words(text).allMatch(word -> source(word).orElseThrow().toString().equals(word))
        ? Optional.empty()
        : Optional.of(
            new Warning("should be spelt configDrive and metadataService.", Upstream.REFUSES));
  }

  private static Stream<String> words(String text) {
    return Stream.of(text.split(",", -1)).map(String::strip);
  }

  private static Optional<MetadataSource> source(String word) {
    return Stream.of(MetadataSource.values())
        .filter(source -> source.toString().equalsIgnoreCase(word))
        .findAny();
  }
}
