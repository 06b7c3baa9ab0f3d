package occm.openstack.instances;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProviderIdTest {
  @ParameterizedTest
  @CsvSource({
    "openstack:///abc, '', abc",
    "/abc, '', abc",
    "openstack://r1/abc, r1, abc",
    "r1/abc, r1, abc"
  })
  void bothFormsAreReadWithOrWithoutTheScheme(String text, String region, String id) {
    assertThat(ProviderId.parse(text)).isEqualTo(new ProviderId.OfServer(region, id));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "abc",
        "openstack://abc",
        "openstack:///",
        "openstack:////abc",
        "openstack:///a/b",
        "openstack:///..",
        "openstack:///detail"
      })
  void whatNamesNoServerIsMalformed(String text) {
    assertThat(ProviderId.parse(text)).isEqualTo(new ProviderId.Malformed());
  }

  @ParameterizedTest
  @ValueSource(strings = {"k3s://edge", "aws:///eu-west-1a/i-1", "openstack2:///abc"})
  void anotherSchemeIsForeign(String text) {
    assertThat(ProviderId.parse(text)).isEqualTo(new ProviderId.Foreign());
  }
}
