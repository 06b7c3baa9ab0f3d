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
import occm.core.settings.ValueType;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.SectionSpec;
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
          timeout-client-data         | 1 | goes back to upstream's default
          proxy-protocol              | 1 | stop getting the PROXY header
          load-balancer-source-ranges | 1 | the ports open to everyone
          tls-versions                | 1 | Octavia's default versions
          client-ca-secret            | 1 | without a certificate
          backend-ca-secret           | 1 | nothing verifies
          health-monitor-port         | 1 | stops being probed
          ip-mode                     | 1 | bypass the load balancer
          tls-versions                | 0 |
          tls-secrets                 | 1 |
          drift-check-interval        | 1 |
          """)
  void aKeyThatIsNamedLikeAnAnnotationHasItsEffect(String name, String value, String words) {
    var spec = SectionSpec.of("Defaults", ConfigKey.extension(name, ValueType.TEXT, "0", ""));
    var section =
        CloudConfig.parse("[Defaults]\n" + name + "=" + value, List.of(spec)).section(spec);

    assertThat(ConfigEffects.defaults("[Defaults]", spec, section))
        .hasSize(words == null ? 0 : 1)
        .allSatisfy(effect -> assertThat(effect.cause()).contains("[Defaults] " + name, words));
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
