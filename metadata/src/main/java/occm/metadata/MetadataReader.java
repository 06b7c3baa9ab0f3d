package occm.metadata;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Asks the sources in order, and only when called. The first answer is kept. */
public final class MetadataReader {
  static final String DOCUMENT = "openstack/latest/meta_data.json";
  static final int SIZE_LIMIT = 1 << 20;

  private static final Logger LOG = LoggerFactory.getLogger(MetadataReader.class);

  private final List<MetadataSource> order;
  private final ConfigDrive drive;
  private final MetadataService service;
  private @Nullable InstanceMetadata known;

  /**
   * {@code OCCM_METADATA_URL} in the environment overrides the service's address.
   *
   * @param drive a folder, device or image; if absent, the usual places below {@code root}
   */
  public MetadataReader(
      List<MetadataSource> order,
      Optional<Path> drive,
      Path root,
      Map<String, String> environment) {
    this.order = order;
    this.drive = new ConfigDrive(drive, root);
    this.service = new MetadataService(environment);
  }

  /** Empty if no source answers, as is usual outside OpenStack. */
  public Optional<InstanceMetadata> find() {
    try {
      return Optional.of(read());
    } catch (IOException absent) {
      LOG.debug("{}", absent.getMessage());
      return Optional.empty();
    }
  }

  /** The exception's message says what each source lacked. */
  public synchronized InstanceMetadata read() throws IOException {
    if (known == null) {
      known = search();
    }
    return known;
  }

  private InstanceMetadata search() throws IOException {
    var failures = new StringBuilder("No instance metadata was found.");
    for (var source : order) {
      try {
        return parse(
            switch (source) {
              case CONFIG_DRIVE -> drive.read();
              case METADATA_SERVICE -> service.read();
            });
      } catch (IOException failure) {
        failures.append(" %s: %s.".formatted(source, failure.getMessage()));
      }
    }
    throw new IOException(failures.toString());
  }

  private static InstanceMetadata parse(byte[] document) throws IOException {
    if (document.length > SIZE_LIMIT) {
      throw new IOException("meta_data.json is larger than the limit of 1 MiB");
    }
    JsonNode json;
    try {
      json = JsonMapper.shared().readTree(document);
    } catch (JacksonException _) {
      // The parser's message quotes the document, which may hold the server's admin password.
      throw new IOException("meta_data.json is not JSON");
    }
    if (text(json, "uuid").isEmpty()) {
      throw new IOException("meta_data.json has no uuid");
    }
    return new InstanceMetadata(
        text(json, "uuid"), text(json, "name"), text(json, "availability_zone"));
  }

  private static String text(JsonNode json, String field) {
    return json.path(field).isString() ? json.path(field).stringValue() : "";
  }
}
