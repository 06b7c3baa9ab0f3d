package occm.openstack.session;

import static occm.openstack.session.ScriptedCloud.answer;
import static occm.openstack.session.ScriptedCloud.failing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ConnectException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.OpenStackException.Outcome;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;
import occm.openstack.config.ConfigException;
import occm.openstack.transport.Transport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TokensTest {
  private static final Call READ = Call.get("thing_get", "things", "1");
  private static final String KEYSTONE_ERROR = "{\"error\":{\"message\":\"No, hunter2.\"}}";

  @RegisterExtension final Rig rig = new Rig();
  private final ScriptedCloud cloud = new ScriptedCloud();
  private Session session;
  private ServiceApi nova;

  @BeforeEach
  void open() {
    session = rig.open(ScriptedCloud.CONF, cloud).session();
    nova = session.api(ServiceType.COMPUTE);
  }

  @Test
  void theFirstCallLogsInAndLaterOnesDoNot() {
    assertThat(cloud.logins).isEmpty();
    nova.send(READ);
    assertThat(session.projectId()).isEqualTo("p");
    assertThat(session.connect())
        .extracting(Login::userName, Login::projectName, Login::roles)
        .containsExactly("ann", "shop", List.of("member"));
    assertThat(cloud.logins).hasSize(1);
  }

  @Test
  void theTokenIsRenewedBeforeItExpiresWhateverOurClockSays() {
    for (int minutes : List.of(0, 47, 2, 1)) {
      rig.time.advance(Duration.ofMinutes(minutes));
      nova.send(READ);
    }
    assertThat(tokensSent()).containsExactly("token-1", "token-1", "token-2", "token-2");
  }

  @Test
  void aFailedEarlyRenewalLeavesTheTokenInUse() {
    session.connect();
    rig.time.advance(Duration.ofMinutes(50));
    cloud.loginScript.add(answer(503, ""));
    nova.send(READ);
    nova.send(READ);
    rig.time.advance(Duration.ofMinutes(1));
    nova.send(READ);
    assertThat(tokensSent()).containsExactly("token-1", "token-1", "token-3");
  }

  @Test
  void callersRefusedTogetherShareOneLogin() throws Exception {
    var allSent = new CountDownLatch(8);
    cloud.otherwise =
        request -> {
          allSent.countDown();
          allSent.await();
          return answer(request.headers().get("X-Auth-Token").equals("token-1") ? 401 : 204, "")
              .send(request);
        };
    Callable<Object> write =
        Executors.callable(() -> nova.send(Call.post("thing_create", "things")));
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (var done : threads.invokeAll(Collections.nCopies(8, write))) {
        done.get();
      }
    }
    assertThat(cloud.logins).hasSize(2);
    assertThat(cloud.calls).hasSize(16);
  }

  @Test
  void aServiceThatRefusesEveryTokenDoesNotCauseALoginPerCall() {
    cloud.otherwise = answer(401, "");
    for (int i = 0; i < 5; i++) {
      assertThatThrownBy(() -> nova.send(READ)).hasMessageContaining("401");
    }
    assertThat(cloud.logins).hasSize(2);
  }

  @Test
  void aRejectedPasswordIsTriedSevenTimesInTheFirstHour() {
    cloud.loginScript.addAll(Collections.nCopies(100, answer(401, KEYSTONE_ERROR)));
    while (rig.time.elapsed().toMinutes() < 60) {
      assertThatThrownBy(() -> nova.send(READ))
          .hasMessageContaining("rejected")
          .hasMessageNotContaining("hunter2");
      rig.time.advance(Duration.ofSeconds(10));
    }
    assertThat(cloud.logins).hasSize(7);
  }

  @Test
  void aCredentialThatKeystoneCannotFindDoesNotMakeAResourceGone() {
    cloud.loginScript.add(answer(404, KEYSTONE_ERROR));
    assertThatThrownBy(() -> nova.remove(Call.delete("thing_delete", "things", "1")))
        .isInstanceOfSatisfying(
            OpenStackException.class,
            failure -> assertThat(failure.outcome()).isEqualTo(Outcome.REFUSED));
  }

  static Stream<Arguments> startUps() {
    return Stream.of(
        Arguments.of(answer(401, KEYSTONE_ERROR), ConfigException.class, "rejected"),
        Arguments.of(answer(404, KEYSTONE_ERROR), ConfigException.class, "rejected"),
        Arguments.of(
            answer(201, "{\"token\":{\"user\":{\"id\":\"u\"}}}", "X-Subject-Token", "t"),
            ConfigException.class,
            "Set tenant-id"),
        Arguments.of(answer(404, "<h1>default backend</h1>"), OpenStackException.class, "auth-url"),
        Arguments.of(answer(200, "<h1>Dashboard</h1>"), OpenStackException.class, "no token"),
        Arguments.of(answer(500, KEYSTONE_ERROR), OpenStackException.class, "500"),
        Arguments.of(
            failing(new ConnectException()),
            OpenStackException.class,
            "Keystone cannot be reached"));
  }

  @ParameterizedTest
  @MethodSource("startUps")
  void startUpTellsTemporaryFailuresFromPermanentOnes(
      Transport keystone, Class<?> kind, String words) {
    cloud.loginScript.addAll(Collections.nCopies(10, keystone));
    assertThatThrownBy(session::connect)
        .isInstanceOf(kind)
        .hasMessageContaining(words)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void noSecretReachesTheTrafficLog() {
    cloud.then(answer(400, "bad token-1"));
    assertThatThrownBy(
            () ->
                nova.send(
                    Call.put("thing_update", "things", "1")
                        .sending("thing", Map.of("name", "web"))))
        .hasMessageContaining("bad ***");
    assertThat(rig.wholeLog())
        .contains("/v3/auth/tokens -> 201", "\"web\"")
        .doesNotContain("hunter2", "token-1");
    assertThat(
            cloud.logins.toString()
                + cloud.calls
                + session.tokens().current()
                + session.tokens().active().credentials())
        .doesNotContain("hunter2", "token-1");
  }

  private List<String> tokensSent() {
    return cloud.calls.stream().map(call -> call.headers().get("X-Auth-Token")).toList();
  }

  @Test
  void theCloudsTimeIsKeystonesAndRunsOn() {
    nova.send(READ);
    rig.time.advance(Duration.ofSeconds(90));

    assertThat(session.now()).isEqualTo("2020-01-01T00:01:30Z");
  }
}
