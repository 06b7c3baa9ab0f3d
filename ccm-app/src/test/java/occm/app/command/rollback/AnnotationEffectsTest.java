package occm.app.command.rollback;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.model.ServicePort;
import occm.core.net.IpFamily;
import occm.octavia.settings.LoadBalancerSections;
import occm.openstack.config.CloudConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnnotationEffectsTest {
  private static final String PREFIX = "loadbalancer.openstack.org/";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          RANGES.ssh=10.0.0.0/8                             | port 2222 opens to everyone
          RANGES.2222=10.0.0.0/8 RANGES=0.0.0.0/0           | port 2222 opens to everyone
          RANGES.2222=10.0.0.0/8 RANGES=192.0.2.0/24        | port 2222 admits 192.0.2.0/24 instead
          proxy-protocol.ssh=false proxy-protocol=v2        | port 2222 gets proxy-protocol "v2", and its connections are cut
          connection-limit.ssh=5                            | port 2222 gets the default for connection-limit.
          backend-tls.ssh=true                              | the pods are sent plain HTTP
          deletion-protection=true                          | deleting the Service deletes the load balancer
          tls-secrets=web                                   | no certificate is renewed
          client-ca-secret=ca                               | any client may connect without a certificate
          backend-ca-secret=ca                              | nothing verifies the pods' certificates
          health-monitor-port=15021                         | the probed port gets a listener
          ip-mode=Proxy                                     | bypass the load balancer
          members=pods                                      | the Nodes replace the pods
          members=nodes dual-stack=false backend-tls.ssh=   |
          connection-limit=5 recreate=x                     |
          """)
  void eachAnnotationThatUpstreamIgnoresHasItsEffect(String annotations, String words) {
    var all = new HashMap<String, String>();
    for (var pair : annotations.split(" ")) {
      var parts =
          (PREFIX + pair)
              .replace(PREFIX + "RANGES", "service.beta.kubernetes.io/load-balancer-source-ranges")
              .split("=", -1);
      all.put(parts[0], parts[1]);
    }

    assertThat(AnnotationEffects.of(service(all)))
        .hasSize(words == null ? 0 : 1)
        .allSatisfy(
            effect ->
                assertThat(effect.cause())
                    .startsWith("Service default/web: upstream ignores ")
                    .contains(words));
  }

  @Test
  void noAnnotationOfTheReferenceIsLeftWithTheGeneralWords() throws IOException {
    var all =
        Pattern.compile("(?m)^\\| `([\\w-]+)`")
            .matcher(Files.readString(Path.of("../docs/reference/annotations.md")))
            .results()
            .collect(toMap(row -> PREFIX + row.group(1), _ -> "x", (first, _) -> first));

    assertThat(AnnotationEffects.of(service(all)))
        .hasSizeGreaterThan(15)
        .noneMatch(effect -> effect.cause().contains("as if that were not set"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
        timeout-client-data=1000                                       | [LoadBalancer] timeout-client-data | upstream's default
        proxy-protocol=v2                                              | proxy-protocol                     | stop getting the PROXY header
        load-balancer-source-ranges=192.0.2.0/24                       | load-balancer-source-ranges        | the ports open to everyone
        tls-versions=TLSv1.3                                           | tls-versions                       | Octavia's default versions
        [LoadBalancerClass "a"];monitor-delay=9s                       | Class "a"] monitor-delay           | upstream's default
        create-monitor=true;[LoadBalancerClass "a"];create-monitor=no  | Class "a"] create-monitor          | upstream's default
        create-monitor=true;[LoadBalancerClass "a"];create-monitor=yes |                                    |
        timeout-client-data=50000                                      |                                    |
        tls-secrets=true;drift-check-interval=1m                       |                                    |
        """)
  void aDefaultInCloudConfHasItsAnnotationsEffect(String lines, String key, String words) {
    var config =
        CloudConfig.parse(
            "[LoadBalancer]\n" + lines.replace(';', '\n'), LoadBalancerSections.SECTIONS);

    assertThat(new ConfigEffects(config).failures())
        .hasSize(key == null ? 0 : 1)
        .allSatisfy(effect -> assertThat(effect.cause()).contains(key, words));
  }

  private static Service service(Map<String, String> annotations) {
    var spec =
        new Service.Spec(
            "LoadBalancer",
            "",
            List.of(new ServicePort("ssh", ServicePort.Protocol.TCP, 2222, 30_000)),
            List.of(IpFamily.IPV4),
            false,
            List.of(),
            "",
            false,
            false,
            0,
            Map.of());
    return new Service(
        new ServiceName("default", "web"),
        "uid",
        "",
        Instant.MAX,
        false,
        List.of(),
        annotations,
        spec,
        List.of(),
        Optional.empty());
  }
}
