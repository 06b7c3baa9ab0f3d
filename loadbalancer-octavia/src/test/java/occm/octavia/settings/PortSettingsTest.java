package occm.octavia.settings;

import static java.util.stream.Collectors.joining;
import static occm.core.model.ServicePort.Protocol.UDP;
import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Function;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.octavia.model.spec.MonitorSpec;
import occm.octavia.service.ServiceSpecs;
import occm.openstack.config.CloudConfig;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The Service has TCP 80 (http), TCP 443 (https) and UDP 53 (dns). Annotations are separated by
 * spaces.
 */
class PortSettingsTest {
  private static ServiceSettings read(String annotations, String... config) {
    var service =
        aService("web")
            .tcp(80, 443)
            .port(UDP, 53)
            .portNames("http", "https", "dns")
            .local(annotations.contains("LOCAL"));
    Stream.of(annotations.split(" +"))
        .filter(item -> item.contains("="))
        .map(item -> item.split("=", 2))
        .forEach(
            pair ->
                service.with(
                    pair[0]
                        .replace("ranges", "service.beta.kubernetes.io/load-balancer-source-ranges")
                        .replace("cert", "default-tls-container-ref"),
                    pair[1]));
    return ServiceSpecs.settingsOf(
        service.build("uid"),
        CloudConfig.parse(
            "[LoadBalancer]\n" + String.join("\n", config), LoadBalancerSections.SECTIONS));
  }

  private static String each(ServiceSettings settings, Function<PortSettings, Object> field) {
    assertThat(settings.errors()).isEmpty();
    return settings.ports().stream().map(field).map(String::valueOf).collect(joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      x-forwarded-for.80=true cert.https=c               | HTTP/HTTP TERMINATED_HTTPS/HTTP UDP/UDP
      x-forwarded-for=true x-forwarded-for.443=false     | HTTP/HTTP TCP/TCP UDP/UDP
      cert=c cert.http=                                  | TCP/TCP TERMINATED_HTTPS/HTTP UDP/UDP
      proxy-protocol.https=v2 x-forwarded-for.http=true  | HTTP/HTTP TCP/PROXYV2 UDP/UDP
      proxy-protocol.443=v1 proxy-protocol.https=true    | TCP/TCP TCP/PROXY UDP/UDP
      x-forwarded-proto=true                             | HTTP/HTTP HTTP/HTTP UDP/UDP
      """)
  void aSuffixWinsOnItsPort(String annotations, String protocols) {
    assertThat(
            each(
                read(annotations),
                port -> port.handling().listenerProtocol() + "/" + port.handling().poolProtocol()))
        .isEqualTo(protocols);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      cert.443=c backend-tls=true | false true false
      backend-tls.80=true         | true false false
      """)
  void backendTlsWithoutASuffixIsForThePortsThatTerminateTls(String annotations, String expected) {
    assertThat(each(read(annotations), port -> port.handling().backendTls())).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ranges.80=10.0.0.0/8                      | [10.0.0.0/8] [] []
      ranges=10.0.0.0/8 ranges.dns=0.0.0.0/0    | [10.0.0.0/8] [10.0.0.0/8] [0.0.0.0/0]
      ranges=10.0.0.0/8 ranges.80=              | [10.0.0.0/8] [10.0.0.0/8] [10.0.0.0/8]
      """)
  void anEmptySuffixedRangeOpensNothing(String annotations, String expected) {
    assertThat(each(read(annotations), port -> port.tuning().sourceRanges().listed()))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      health-monitor-url-path=/ready                                | false | HTTP HTTP none
      health-monitor-type=HTTPS health-monitor-type.80=TCP          | false | TCP HTTPS none
      health-monitor-type=UDP-CONNECT                               | false | none none UDP-CONNECT
      health-monitor-type=PING enable-health-monitor.443=false      | false | PING none none
      LOCAL                                                         | true  | usual usual usual
      LOCAL enable-health-monitor=false                             | true  | none none none
      LOCAL                                                         | false | none none none
      connection-limit=1                                            | true  | none none none
      """)
  void aProbeOrTheLocalPolicyTurnsTheMonitorOn(
      String annotations, boolean forLocal, String expected) {
    var settings = read(annotations, "create-monitor-for-local=" + forLocal);
    assertThat(
            each(
                settings,
                port ->
                    port.monitor().isEmpty()
                        ? "none"
                        : port.probe().map(MonitorSpec.Probe::type).orElse("usual")))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      connection-limit.8080=5                          | the port "8080", which the Service does not have | TCP 80 (http)
      connection-limit.80=5 connection-limit.http=6    | give the port TCP 80 (http) different values     | Remove one
      connection-limit.80=many                         | connection-limit.80 is "many"                    | a whole number
      x-forwarded-for=true proxy-protocol.443=v2       | both on for the port TCP 443                     | x-forwarded-for.443
      cert.dns=c                                       | is not TCP                                       | Remove the annotation
      tls-versions=TLSv1.3                             | no port terminates TLS                           | default-tls-container-ref
      cert.443=c tls-ciphers.80=AES                    | no tls-secrets or default-tls-container-ref      | Remove the annotation
      cert=c backend-ca-ref=ca                         | no port has backend-tls                          | set that
      health-monitor-type.80=UDP-CONNECT               | cannot probe the port TCP 80                     | Choose another
      health-monitor-type=TCP health-monitor-url-path=/a | no port has an HTTP or HTTPS monitor           | health-monitor-type
      """)
  void anErrorNamesTheConflictAndTheWayOut(String annotations, String cause, String fix) {
    assertThat(read(annotations).errors())
        .singleElement()
        .satisfies(
            error -> assertThat(error.cause()).contains(cause),
            error -> assertThat(error.fix()).contains(fix));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      flavor-id.80=a        | holds for the whole Service
      conection-limit.80=1  | Did you mean loadbalancer.openstack.org/connection-limit.80?
      """)
  void aSuffixWhereNoneBelongsIsAWarning(String annotations, String fix) {
    assertThat(read(annotations).warnings())
        .singleElement()
        .extracting(Problem::fix)
        .asString()
        .contains(fix);
  }
}
