package occm.openstack.session;

import static occm.openstack.session.ScriptedCloud.answer;
import static occm.openstack.session.ScriptedCloud.failing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.OpenStackException.Outcome;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;
import occm.openstack.transport.Transport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RetriesTest {
  private static final Call READ = Call.get("thing_get", "things", "1");
  private static final Call WRITE = Call.post("thing_create", "things");

  @RegisterExtension final Rig rig = new Rig();
  private final ScriptedCloud cloud = new ScriptedCloud();

  static Stream<Arguments> faults() {
    return Stream.of(
        Arguments.of(answer(429, ""), 4, 4, Outcome.REFUSED),
        Arguments.of(answer(503, ""), 4, 4, Outcome.REFUSED),
        Arguments.of(failing(new ConnectException()), 4, 4, Outcome.REFUSED),
        Arguments.of(failing(new HttpConnectTimeoutException("")), 4, 4, Outcome.REFUSED),
        Arguments.of(answer(500, ""), 4, 1, Outcome.UNKNOWN),
        Arguments.of(answer(504, ""), 4, 1, Outcome.UNKNOWN),
        Arguments.of(failing(new IOException("reset")), 4, 1, Outcome.UNKNOWN),
        Arguments.of(failing(new HttpTimeoutException("")), 2, 1, Outcome.TIMED_OUT),
        Arguments.of(answer(409, ""), 1, 1, Outcome.REFUSED),
        Arguments.of(answer(403, ""), 1, 1, Outcome.REFUSED));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aWriteIsRepeatedOnlyIfNothingWasDone(
      Transport fault, int reads, int writes, Outcome outcome) {
    cloud.otherwise = fault;
    var nova = nova("");
    for (var call : List.of(READ, WRITE)) {
      assertThatThrownBy(() -> nova.send(call))
          .isInstanceOfSatisfying(
              OpenStackException.class,
              failure -> assertThat(failure.outcome()).isEqualTo(outcome));
    }
    assertThat(cloud.calls).filteredOn(call -> call.method().equals("GET")).hasSize(reads);
    assertThat(cloud.calls).filteredOn(call -> call.method().equals("POST")).hasSize(writes);
  }

  @ParameterizedTest
  @CsvSource({"7, 7", "'Thu, 01 Jan 2026 00:00:20 GMT', 20", "soon, 0", "-5, 0"})
  void retryAfterIsHonoured(String header, int seconds) {
    cloud.then(answer(429, "", "retry-after", header));
    nova("").send(WRITE);
    assertThat(rig.time.elapsed())
        .isBetween(Duration.ofSeconds(seconds), Duration.ofSeconds(seconds + 1));
  }

  @Test
  void aLongPauseFailsCallsAtOnceUntilItIsOver() {
    cloud.then(answer(503, "", "Retry-After", "120"));
    var nova = nova("");
    assertThatThrownBy(() -> nova.send(READ)).hasMessageContaining("503");
    assertThatThrownBy(() -> nova.send(READ)).hasMessageContaining("asked for a pause");
    assertThat(cloud.calls).hasSize(1);
    rig.time.advance(Duration.ofSeconds(100));
    nova.send(READ);
    assertThat(rig.time.elapsed()).hasSeconds(120);
  }

  @ParameterizedTest
  @ValueSource(ints = {503, 401, 307})
  void aLeaderThatLosesItsLeaseBetweenAttemptsWritesNoMore(int status) {
    rig.guard =
        () -> {
          if (!cloud.calls.isEmpty()) {
            throw new ProblemException(Reason.NOT_LEADER, "The Lease has lapsed.", "");
          }
        };
    cloud.then(answer(status, "", "Location", "/elsewhere"));
    var nova = nova("");
    assertThatThrownBy(() -> nova.send(WRITE)).hasMessage("The Lease has lapsed.");
    nova.send(READ);
    assertThat(cloud.calls).extracting(Transport.Request::method).containsExactly("POST", "GET");
  }

  @Test
  void whilePausedOnlyReadsAndLoginsGoOut() {
    var nova = nova("mode = paused");
    assertThatThrownBy(() -> nova.send(WRITE))
        .isInstanceOfSatisfying(
            ProblemException.class,
            refusal -> assertThat(refusal.problem().reason().toString()).isEqualTo("Paused"));
    nova.send(READ);
    assertThat(cloud.calls).extracting(Transport.Request::method).containsExactly("GET");
  }

  @Test
  void aFullServiceHoldsBackItsOwnCallsAndNoOthers() throws InterruptedException {
    var release = new CountDownLatch(1);
    Transport held =
        request -> {
          release.await();
          return cloud.otherwise.send(request);
        };
    cloud.then(held, held);
    var session = rig.open(ScriptedCloud.CONF + "max-concurrent-requests = 2", cloud).session();
    session.connect();
    var callers =
        IntStream.range(0, 5)
            .mapToObj(
                _ -> Thread.startVirtualThread(() -> session.api(ServiceType.COMPUTE).send(READ)))
            .toList();
    await()
        .until(
            () ->
                cloud.calls.size() >= 2
                    && callers.stream()
                        .allMatch(caller -> caller.getState() == Thread.State.WAITING));
    session.api(ServiceType.NETWORK).send(READ);
    assertThat(cloud.calls)
        .extracting(call -> call.uri().getHost())
        .containsExactly("nova.test", "nova.test", "neutron.test");
    release.countDown();
    for (var caller : callers) {
      caller.join();
    }
    assertThat(cloud.calls).hasSize(6);
  }

  @Test
  void everyAttemptAndLoginIsCounted() {
    cloud.then(answer(503, ""));
    nova("").send(READ);
    assertThat(rig.meters.counter("openstack.api.requests", "request", "thing_get").count())
        .isEqualTo(2);
    assertThat(rig.meters.counter("openstack.api.request.errors", "request", "thing_get").count())
        .isEqualTo(1);
    assertThat(
            rig.meters.timer("openstack.api.request.duration", "request", "token_create").count())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "307, POST, /moved, true",
    "301, GET, https://nova.test/moved, true",
    "302, POST, /moved, false",
    "307, GET, https://other.test/moved, false",
    "307, GET, https://nova.test:8443/moved, false",
    "307, GET, http://nova.test/moved, false"
  })
  void aRedirectNeverTakesTheTokenElsewhere(
      int status, String method, String location, boolean followed) {
    cloud.then(answer(status, "", "Location", location));
    var call = method.equals("GET") ? READ : WRITE;
    if (followed) {
      nova("").send(call);
      assertThat(cloud.calls.getLast()).hasToString(method + " https://nova.test/moved");
    } else {
      assertThatThrownBy(() -> nova("").send(call))
          .hasMessageContaining("a redirect to " + location);
      assertThat(cloud.calls).hasSize(1);
    }
  }

  private ServiceApi nova(String line) {
    return rig.open(ScriptedCloud.CONF + line, cloud).session().api(ServiceType.COMPUTE);
  }
}
