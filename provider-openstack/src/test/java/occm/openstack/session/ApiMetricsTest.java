package occm.openstack.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiMetricsTest {
  @ParameterizedTest
  @CsvSource({
    "200, 0, 0",
    "404, 1, 0",
    "409, 1, 0",
    "401, 1, 1",
    "429, 1, 1",
    "503, 1, 1",
    "0, 1, 1"
  })
  void onlySomeErrorsShowAnOutage(int status, int errors, int unserved) {
    var registry = new SimpleMeterRegistry();

    new ApiMetrics(registry).count("server_get", Duration.ZERO, status);

    assertThat(registry.get("openstack.api.request.errors").counter().count()).isEqualTo(errors);
    assertThat(registry.get("occm.openstack.unserved.requests").counter().count())
        .isEqualTo(unserved);
  }
}
