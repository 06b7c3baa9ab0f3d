package occm.octavia.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import occm.octavia.model.Capabilities.Feature;
import occm.openstack.octavia.OctaviaVersion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CapabilitiesTest {
  @ParameterizedTest
  @CsvSource({
    "TIMEOUTS, 1",
    "TAGS, 5",
    "FLAVORS, 6",
    "ALLOWED_CIDRS, 12",
    "ZONES, 14",
    "HTTP_MONITORS_FOR_UDP, 16"
  })
  void aFeatureComesWithItsVersion(Feature feature, int minor) {
    assertThat(new Capabilities(new OctaviaVersion(minor), "amphora").has(feature)).isTrue();
    assertThat(new Capabilities(new OctaviaVersion(minor - 1), "amphora").has(feature)).isFalse();
  }

  @Test
  void ovnHasTagsKeepsTheClientsAddressAndNoMore() {
    var ovn = new Capabilities(new OctaviaVersion(27), "ovn");

    assertThat(Stream.of(Feature.values()).filter(ovn::has))
        .containsExactly(Feature.TAGS, Feature.KEEPS_CLIENT_ADDRESS);
  }

  @Test
  void anUnknownProviderIsLikeAmphora() {
    var vendor = new Capabilities(new OctaviaVersion(27), "f5");

    assertThat(Stream.of(Feature.values()).filter(feature -> !vendor.has(feature)))
        .containsExactly(Feature.KEEPS_CLIENT_ADDRESS);
  }
}
