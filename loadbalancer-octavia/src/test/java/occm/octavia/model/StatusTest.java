package occm.octavia.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatusTest {
  @ParameterizedTest
  @CsvSource({
    "203.0.113.3, 203.0.113.3.nip.io",
    "2001:db8::5, 2001-db8--5.nip.io",
    "2001:db8:1:2:3:4:5:6, 2001-db8-1-2-3-4-5-6.nip.io",
    "2001:db8::, 2001-db8--0.nip.io",
    "::5, 0--5.nip.io"
  })
  void anAddressMakesAValidHostNameThatIsReadBack(String address, String hostname) {
    assertThat(Status.hostnameOf(address, "nip.io")).isEqualTo(hostname);
    assertThat(Status.addressIn(hostname, Optional.of("nip.io"))).contains(address);
  }
}
