package occm.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.metadata.MetadataSource.CONFIG_DRIVE;
import static occm.metadata.MetadataSource.METADATA_SERVICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MetadataReaderTest {
  private static final InstanceMetadata ON_IMAGE =
      new InstanceMetadata("83679162-1378-4288-a2d4-70e13ec132aa", "wörker-1", "az-1");

  @TempDir Path root;
  private HttpServer server;
  private final AtomicInteger requests = new AtomicInteger();
  private volatile int status = 200;
  private volatile String served = "{\"uuid\":\"from-service\"}";

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/openstack/latest/meta_data.json",
        exchange -> {
          requests.incrementAndGet();
          try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(served.getBytes(UTF_8));
          }
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @ParameterizedTest
  @CsvSource({
    "nova.iso, config-2",
    "joliet.iso, config-2",
    "nova.vfat, config-2",
    "fat12.vfat, CONFIG-2",
    "fat32.vfat, config-2"
  })
  void theLabelledDeviceIsReadWithoutMountingIt(String image, String label) throws IOException {
    unpack(image, "dev/disk/by-label/" + label);
    assertThat(reader(CONFIG_DRIVE).read()).isEqualTo(ON_IMAGE);
  }

  @Test
  void anEmptyMountPointDoesNotHideTheDevice() throws IOException {
    Files.createDirectories(root.resolve("mnt/config"));
    unpack("nova.iso", "dev/disk/by-label/config-2");
    assertThat(reader(CONFIG_DRIVE).read()).isEqualTo(ON_IMAGE);
  }

  @Test
  void aNamedDriveReplacesTheUsualPlaces() throws IOException {
    mount("{\"uuid\":\"from-folder\"}");
    var reader =
        new MetadataReader(
            List.of(CONFIG_DRIVE), Optional.of(unpack("nova.iso", "dev/sr0")), root, environment());
    assertThat(reader.read()).isEqualTo(ON_IMAGE);
  }

  @Test
  void theFirstSourceInTheOrderWins() throws IOException {
    mount("{\"uuid\":\"from-folder\",\"name\":null}");
    assertThat(reader(CONFIG_DRIVE, METADATA_SERVICE).read())
        .isEqualTo(new InstanceMetadata("from-folder", "", ""));
    assertThat(requests).hasValue(0);
    assertThat(reader(METADATA_SERVICE, CONFIG_DRIVE).read().uuid()).isEqualTo("from-service");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "[]", "{\"uuid\":\"\"}", "{\"uuid\":7}", "<html>"})
  void aBrokenSourceGivesWayToTheNext(String document) throws IOException {
    mount(document);
    assertThat(reader(CONFIG_DRIVE, METADATA_SERVICE).read().uuid()).isEqualTo("from-service");
  }

  @Test
  void anAnswerIsKeptAndAFailureIsNot() {
    var reader = reader(METADATA_SERVICE);
    status = 503;
    assertThat(reader.find()).isEmpty();
    status = 200;
    assertThat(reader.find()).isPresent();
    status = 503;
    assertThat(reader.find()).isPresent();
    assertThat(requests).hasValue(2);
  }

  @Test
  void theFailureNamesEachSourceAndQuotesNoDocument() throws IOException {
    mount("{\"admin_pass\": hunter2}");
    status = 404;
    assertThatThrownBy(reader(CONFIG_DRIVE, METADATA_SERVICE)::read)
        .hasMessageContainingAll(
            "configDrive: meta_data.json is not JSON", "metadataService: ", "answered 404")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void anOversizedDocumentIsRefused() throws IOException {
    served = "{\"uuid\":\"a\"}" + " ".repeat(MetadataReader.SIZE_LIMIT);
    mount(served);
    assertThatThrownBy(reader(CONFIG_DRIVE, METADATA_SERVICE)::read)
        .hasMessageContainingAll("limit of 1 MiB", "cannot be read");
  }

  @Test
  void aMalformedOverrideIsNamed() {
    var reader =
        new MetadataReader(
            List.of(METADATA_SERVICE),
            Optional.empty(),
            root,
            Map.of("OCCM_METADATA_URL", "not an address"));
    assertThatThrownBy(reader::read).hasMessageContaining("OCCM_METADATA_URL is not an address");
  }

  @ParameterizedTest
  @CsvSource({
    "nova.iso, 0",
    "nova.iso, 33000",
    "nova.iso, 45000",
    "fat12.vfat, 100",
    "fat12.vfat, 2000"
  })
  void aTruncatedImageIsAbsentMetadata(String image, int length) throws IOException {
    var device = unpack(image, "dev/disk/by-label/config-2");
    Files.write(device, Arrays.copyOf(Files.readAllBytes(device), length));
    assertThat(reader(CONFIG_DRIVE).find()).isEmpty();
  }

  private MetadataReader reader(MetadataSource... order) {
    return new MetadataReader(List.of(order), Optional.empty(), root, environment());
  }

  private Map<String, String> environment() {
    return Map.of("OCCM_METADATA_URL", "http://127.0.0.1:" + server.getAddress().getPort());
  }

  private void mount(String document) throws IOException {
    var folder = Files.createDirectories(root.resolve("mnt/config/openstack/latest"));
    Files.writeString(folder.resolve("meta_data.json"), document);
  }

  private Path unpack(String image, String place) throws IOException {
    var device = root.resolve(place);
    Files.createDirectories(device.getParent());
    try (var packed =
        new GZIPInputStream(getClass().getResourceAsStream("/drives/" + image + ".gz"))) {
      Files.copy(packed, device);
    }
    return device;
  }
}
