package occm.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import occm.core.time.ManualTime;
import occm.core.tls.TlsSettings;
import occm.openstack.access.Host;
import occm.openstack.session.CloudConnection;
import occm.openstack.session.SessionContext;
import occm.openstack.transport.AnswerBudget;
import occm.openstack.transport.JdkTransport;
import occm.openstack.transport.Transport;
import occm.sim.Simulator;
import occm.sim.Topology;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ConfigSamplesTest {
  private static final Path SAMPLES = Path.of("../config-samples");

  /** The simulator speaks plain HTTP here, so the certificates need only exist. */
  private static final Transport PLAIN =
      new JdkTransport(
          new TlsSettings(new TlsSettings.Trust.Anyone(), Optional.empty()),
          Map.of(),
          AnswerBudget.forHeap(1 << 30));

  @TempDir Path secret;

  static List<String> samples() throws IOException {
    try (var files = Files.list(SAMPLES)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".conf"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void onceFilledInItLogsInWithoutAWarning(String sample) throws Exception {
    try (var cloud = new Simulator().listen()) {
      for (var name : List.of("ca.crt", "tls.crt", "tls.key")) {
        Files.createFile(secret.resolve(name));
      }
      fillIn("clouds.yaml", cloud);
      var context =
          new SessionContext(
              new ManualTime(),
              new Random(0),
              new SimpleMeterRegistry(),
              () -> {},
              "test",
              List.of(),
              new Host(Map.of(), secret, secret),
              _ -> PLAIN);
      var connection = CloudConnection.open(fillIn(sample, cloud), Controllers.SECTIONS, context);
      assertThat(connection.warnings()).isEmpty();
      assertThat(connection.session().connect().projectId())
          .isEqualTo(cloud.topology().projectId());
    }
  }

  private Path fillIn(String sample, Simulator cloud) throws Exception {
    var ids = cloud.topology();
    var text =
        Files.readString(SAMPLES.resolve(sample))
            .replace(
                "https://keystone.example.org:5000", cloud.authUrl().replaceFirst("/v3/?$", ""))
            .replace("/etc/config", secret.toString())
            .replace("token = \"change-me", "token = \"" + token(cloud))
            .replace("change-me", Topology.PASSWORD)
            .replace("kubernetes", Topology.USER)
            .replace("production", Topology.PROJECT)
            .replace("cloud-controller", Topology.APPLICATION_CREDENTIAL)
            .replace("21dced0fd20347869b93710d2b98aae0", ids.applicationCredentialId())
            .replace("52f64e91a351452cbf497eef76e0ef83", ids.projectId())
            .replace("672b8c4f9e614fa09ac55bb6ffacb578", ids.trustId())
            .replace("8c3c0676452d4d44a1aa7c4b9f3e0845", ids.trusteeUserId());
    return Files.writeString(secret.resolve(sample), text);
  }

  private static String token(Simulator cloud) throws Exception {
    var login =
        """
        {"auth":{"identity":{"methods":["password"],"password":{"user":{"id":"%s","password":"%s"}}}}}
        """
            .formatted(cloud.topology().userId(), Topology.PASSWORD);
    var request =
        new Transport.Request(
            "POST",
            URI.create(cloud.authUrl() + "/auth/tokens"),
            Map.of("Content-Type", "application/json"),
            login,
            Duration.ofMinutes(1));
    return PLAIN.send(request).header("X-Subject-Token");
  }
}
