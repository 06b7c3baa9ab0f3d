package occm.sim.dataplane;

import static org.assertj.core.api.Assertions.assertThat;

import occm.sim.octavia.Forwarding;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataPlaneTest {
  @ParameterizedTest
  @CsvSource({
    "127.0.0.1, true",
    "127.255.3.4, true",
    "0.0.0.0, false",
    "126.255.255.255, false",
    "128.0.0.0, false",
    "10.0.0.2, false",
    "fd00:10::2, false",
    "::, false"
  })
  void onlyLoopbackAddressesAreEverUsed(String address, boolean usable) {
    assertThat(DataPlane.isLoopback(new Forwarding.Target(address, 8080))).isEqualTo(usable);
  }
}
