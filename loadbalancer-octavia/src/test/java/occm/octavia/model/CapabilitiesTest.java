package occm.octavia.model;

import static org.assertj.core.api.Assertions.assertThat;

import occm.octavia.model.Capabilities.Feature;
import occm.openstack.octavia.OctaviaVersion;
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

  @ParameterizedTest
  @CsvSource({
    "amphora, ALLOWED_CIDRS, true",
    "ovn, ALLOWED_CIDRS, false",
    "vendor, ALLOWED_CIDRS, true",
    "ovn, TAGS, true",
    "ovn, FLAVORS, false",
    "ovn, USERS_VIP_PORT, false",
    "ovn, KEEPS_CLIENT_ADDRESS, true",
    "vendor, KEEPS_CLIENT_ADDRESS, false"
  })
  void aFeatureDependsOnTheProvider(String provider, Feature feature, boolean expected) {
    assertThat(new Capabilities(new OctaviaVersion(30), provider).has(feature)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "amphora, 30, ALGORITHM, SOURCE_IP_PORT, false",
    "vendor, 30, ALGORITHM, SOURCE_IP_PORT, true",
    "ovn, 30, ALGORITHM, ROUND_ROBIN, false",
    "ovn, 30, PROTOCOL, PROXY, false",
    "ovn, 30, MONITOR_TYPE, SCTP, false",
    "amphora, 21, PROTOCOL, PROXYV2, false",
    "amphora, 22, PROTOCOL, PROXYV2, true",
    "ovn, 22, PROTOCOL, SCTP, false"
  })
  void aValueDependsOnBoth(
      String provider, int minor, Capabilities.Choice field, String value, boolean expected) {
    assertThat(new Capabilities(new OctaviaVersion(minor), provider).accepts(field, value))
        .isEqualTo(expected);
  }
}
