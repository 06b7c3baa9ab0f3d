package occm.openstack.transport;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.Proxy;
import java.net.URI;
import java.util.Map;
import occm.openstack.config.ConfigException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProxiesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                              | https://api.example.org       | true
                              | http://api.example.org        | false
                              | https://localhost             | false
                              | https://127.0.0.9             | false
                              | https://[::1]                 | false
          *                   | https://api.example.org       | false
          x, Example.org      | https://API.example.org       | false
          example.org         | https://example.org           | false
          example.org         | https://badexample.org        | true
          .example.org        | https://example.org           | true
          *.example.org       | https://api.example.org       | false
          example.org:5000    | https://example.org:5000      | false
          example.org:5000    | https://example.org           | true
          10.0.0.0/8          | https://10.1.2.3:5000         | false
          10.0.0.0/8          | https://11.1.2.3              | true
          0.1                 | https://10.0.0.1              | true
          fd00::/8            | https://[fd00::1]             | false
          fd00:0::1           | https://[fd00::1]             | false
          [fd00::1]:443       | https://[fd00::1]             | false
          """)
  void noProxyMeansWhatItMeansToGo(String noProxy, URI target, boolean proxied) {
    var proxies =
        new Proxies(
            Map.of(
                "HTTPS_PROXY",
                "ann:secret@proxy.test:3128",
                "no_proxy",
                requireNonNullElse(noProxy, "")));
    assertThat(proxies.select(target))
        .extracting(Proxy::type)
        .containsExactly(proxied ? Proxy.Type.HTTP : Proxy.Type.DIRECT);
    assertThat(proxies.authorization(target).isPresent()).isEqualTo(proxied);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "socks5://ann:hunter2@proxy.test",
        "http://ann:hunter2 @proxy.test",
        "http://hunter2@proxy.test:99999"
      })
  void anUnusableProxyIsRefusedWithoutItsPassword(String address) {
    assertThatThrownBy(() -> new Proxies(Map.of("HTTP_PROXY", address)))
        .isInstanceOf(ConfigException.class)
        .hasMessageStartingWith("HTTP_PROXY")
        .hasMessageNotContaining("hunter2");
  }
}
