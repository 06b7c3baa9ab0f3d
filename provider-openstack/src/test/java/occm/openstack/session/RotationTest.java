package occm.openstack.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import occm.core.safety.Mode;
import occm.openstack.api.Call;
import occm.openstack.api.ServiceType;
import occm.openstack.transport.AnswerBudget;
import occm.openstack.transport.JdkTransport;
import occm.sim.Simulator;
import occm.sim.Topology;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RotationTest {
  @RegisterExtension final Rig rig = new Rig();
  private final Simulator sim = new Simulator(rig.time, 0).listen();
  private CloudConnection connection;
  private int generation;

  @BeforeEach
  void start() throws IOException {
    mount("");
    Files.createSymbolicLink(rig.folder.resolve("cloud.conf"), Path.of("..data/cloud.conf"));
    connection = rig.open(tls -> new JdkTransport(tls, Map.of(), AnswerBudget.forHeap(1 << 30)));
    connection.session().connect();
  }

  @AfterEach
  void stop() {
    sim.close();
  }

  @Test
  void aPollTakesUpNewCredentials() throws IOException {
    var id =
        sim.accounts()
            .addApplicationCredential(
                sim.topology().userId(), sim.topology().projectId(), "next", "s");
    mount("password =\napplication-credential-id = " + id + "\napplication-credential-secret = s");
    connection.poll(connection.regions().getFirst());
    assertThat(logins()).hasSize(2).last().asString().contains(id);
    changePassword();
    assertWorks();
    assertThat(logins()).last().asString().contains(id);
    assertThat(rig.warnings()).isEmpty();
  }

  @Test
  void a401TakesThemUpWithoutAPollAndWithoutTryingTheOld() throws IOException {
    changePassword();
    mount("password = next");
    assertWorks();
    assertThat(logins()).hasSize(2);
  }

  @Test
  void aSecretThatChangedBeforeKeystoneIsTriedAgainWhenTheOldPasswordFails() throws IOException {
    mount("password = next");
    connection.poll(connection.regions().getFirst());
    assertWorks();
    changePassword();
    assertWorks();
  }

  @Test
  void newCredentialsAreTriedDespiteThePauseAfterARejection() throws IOException {
    changePassword();
    assertThatThrownBy(this::assertWorks).hasMessageContaining("rejected");
    mount("password = next");
    assertWorks();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          password = "next                  | quote is not closed
          password = wrong                  | rejected
          ca-file = absent.pem              | does not exist
          region = RegionTwo                | It is for region "RegionTwo"
          username=admin,tenant-name=admin  | but the controller runs in project
          """)
  void aBadFileLeavesTheOldSettingsAndOneWarning(String lines, String warning) throws IOException {
    mount(lines.replace(',', '\n'));
    for (int i = 0; i < 10; i++) {
      connection.poll(connection.regions().getFirst());
      rig.time.advance(Duration.ofSeconds(3));
    }
    assertThat(logins()).hasSizeLessThanOrEqualTo(2);
    sim.accounts().revokeTokens();
    assertWorks();
    assertThat(connection.session().projectId()).isEqualTo(sim.topology().projectId());
    assertThat(rig.warnings()).singleElement().asString().contains("in force", warning);
  }

  @Test
  void aFileThatVanishesAndReturnsIsFollowed() throws IOException {
    Files.delete(rig.folder.resolve("..data"));
    connection.poll(connection.regions().getFirst());
    assertWorks();
    mount("mode = report");
    connection.poll(connection.regions().getFirst());
    assertThat(connection.mode()).isEqualTo(Mode.REPORT);
  }

  @Test
  void aStricterModeAppliesAtOnceAndALaxerOneOnlyWithAValidFile() throws IOException {
    var modes = new ArrayList<Mode>();
    for (var lines :
        List.of(
            "mode = paused\npassword = wrong",
            "password = wrong",
            "mode = pasued",
            "region = other",
            "")) {
      mount(lines);
      connection.poll(connection.regions().getFirst());
      modes.add(connection.mode());
    }
    assertThat(modes)
        .containsExactly(Mode.PAUSED, Mode.PAUSED, Mode.PAUSED, Mode.PAUSED, Mode.REPAIR);
  }

  @Test
  void otherKeysAreLoggedAsNeedingARestartAndCostNoLogin() throws IOException {
    mount("max-concurrent-requests = 4\n[Metadata]\nrequest-timeout = 5s");
    connection.poll(connection.regions().getFirst());
    connection.poll(connection.regions().getFirst());
    assertThat(rig.warnings())
        .containsExactly(
            "These changes need a restart to take effect: [Global] max-concurrent-requests, [Metadata] request-timeout.");
    assertThat(logins()).hasSize(1);
  }

  @Test
  void cloudsYamlIsFollowedToo() throws IOException {
    rig.write("clouds.yaml", "clouds: {a: {auth: {password: %s}}}".formatted(Topology.PASSWORD));
    mount("password =\nuse-clouds = true");
    connection.poll(connection.regions().getFirst());
    changePassword();
    rig.write("secure.yaml", "clouds: {a: {auth: {password: next}}}");
    assertWorks();
  }

  /** As the kubelet updates a Secret. */
  private void mount(String extraLines) throws IOException {
    var text = sim.cloudConf();
    for (var line : extraLines.lines().toList()) {
      text = text.replaceFirst("(?m)^" + line.split(" ?=", 2)[0] + " ?=.*\n", "");
    }
    var version = rig.write("..v" + ++generation + "/cloud.conf", text + extraLines).getParent();
    var link = Files.createSymbolicLink(rig.folder.resolve("..data_tmp"), version);
    Files.move(link, rig.folder.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);
  }

  private void changePassword() {
    sim.accounts().setPassword(sim.topology().userId(), "next");
    sim.accounts().revokeTokens();
  }

  private void assertWorks() {
    assertThat(
            connection
                .session()
                .api(ServiceType.COMPUTE)
                .list(Call.get("flavor_list", "flavors"), "flavors", Object.class))
        .isNotEmpty();
  }

  private List<String> logins() {
    return sim.calls().matching(occm.sim.Call::isLogin).stream()
        .map(login -> login.json().toString())
        .toList();
  }
}
