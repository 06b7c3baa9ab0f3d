package occm.core.kube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import occm.core.events.EventSeries;
import occm.core.kubeconfig.KubeConfigs;
import occm.core.model.ObjectRef;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

@Timeout(60)
class KubeConnectionTest {
  private static final String NODE = "{'kind':'Node','apiVersion':'v1','metadata':{'name':'a'}}";
  private static final String ACCOUNT =
      "{'kind':'ServiceAccount','apiVersion':'v1','metadata':{'name':'x'}}";

  private final ManualTime time = new ManualTime();
  private final StubApiServer server = new StubApiServer();
  private final KubeConnection connection = server.connect(new KubeConnection.Rate(2, 3), time);

  @AfterEach
  void stop() {
    server.close();
  }

  private static void readNode(KubeClient client) {
    KubeProblems.call("read Node a", () -> client.find(KubePath.node("a")));
  }

  private static String token(String secret) {
    return "{'kind':'TokenRequest','apiVersion':'authentication.k8s.io/v1','spec':{'expirationSeconds':1000},'status':{'token':'%s'}}"
        .formatted(secret);
  }

  @Test
  void requestsBeyondTheBurstArePacedForEachClientAlone() {
    IntStream.range(0, 8).forEach(_ -> server.then(200, NODE));
    var client = connection.client();

    IntStream.range(0, 7).forEach(_ -> readNode(client));
    readNode(connection.client());

    assertThat(time.elapsed()).isEqualTo(Duration.ofSeconds(2));
  }

  @Test
  void aWriteWhoseTermEndsWhileItWaitsForItsTurnIsNeverSent() {
    IntStream.range(0, 3).forEach(_ -> server.then(200, NODE));
    var client =
        connection.client(
            () -> {
              if (time.elapsed().isPositive()) {
                throw new ProblemException(Reason.NOT_LEADER, "Too late.", "");
              }
            });
    IntStream.range(0, 3).forEach(_ -> readNode(client));

    assertThatThrownBy(() -> client.delete(KubePath.node("a"), "uid")).hasMessage("Too late.");
    assertThat(server.requests).hasSize(3);
  }

  @Test
  void aMissingRightIsNamedByVerbAndResource() {
    server.thenFailure(
        403,
        "nodes is forbidden: User \\'ccm\\' cannot get resource \\'nodes\\' in API group \\'\\' at the cluster scope");

    assertThatThrownBy(() -> readNode(connection.client()))
        .hasMessage(
            "Could not read Node a: ccm lacks the right to get nodes. Add that verb and resource to its role.");
  }

  @Test
  void aServerErrorIsLeftToTheCallerToRetry() {
    server.thenFailure(503, "etcd is down");

    assertThatThrownBy(() -> readNode(connection.client()))
        .hasMessageContaining("answered 503 (etcd is down)");
    assertThat(server.requests).hasSize(1);
  }

  @Test
  void aServiceAccountIsCreatedAndItsTokenRenewedWhenOldOrRejected() {
    var client = server.connect(new KubeConnection.Rate(-1, 1), time).clientAs("x", () -> {});
    server
        .thenFailure(404, "absent")
        .then(201, ACCOUNT)
        .then(201, token("one"))
        .then(200, NODE)
        .then(200, NODE);
    server.then(200, ACCOUNT).then(201, token("two")).thenFailure(401, "Unauthorized");
    server.then(200, ACCOUNT).then(201, token("three")).then(200, NODE);

    readNode(client);
    time.advance(Duration.ofSeconds(799));
    readNode(client);
    time.advance(Duration.ofSeconds(1));
    assertThatThrownBy(() -> readNode(client)).hasMessageContaining("rejected the credentials");
    readNode(client);

    assertThat(server.requests.get(1).line())
        .isEqualTo("POST /api/v1/namespaces/kube-system/serviceaccounts");
    assertThat(server.requests)
        .filteredOn(request -> request.line().contains("/nodes/"))
        .extracting(StubApiServer.Request::authorization)
        .containsExactly("Bearer one", "Bearer one", "Bearer two", "Bearer three");
  }

  @Test
  void anAnswerThatStallsInMidBodyTimesOutAndItsConnectionIsClosed() throws InterruptedException {
    server.thenStall().then(200, NODE);

    assertThatThrownBy(() -> readNode(connection.clientWithTimeout(Duration.ofSeconds(2))))
        .hasMessageContaining("no answer in time");

    server.abandoned.await();
    readNode(connection.client());
    assertThat(server.requests).hasSize(2);
  }

  @Test
  void aStreamedAnswerThatStallsFailsItsReaderAndItsConnectionIsClosed()
      throws InterruptedException {
    server.thenStall();
    assertThatThrownBy(
            () ->
                connection
                    .client()
                    .read(KubePath.node("a"), Duration.ofSeconds(1), JsonMapper.shared()::readTree))
        .hasRootCauseInstanceOf(TimeoutException.class);
    server.abandoned.await();
  }

  @Test
  void aWatchThatStallsEndsWithItsLifetime() throws InterruptedException {
    server.thenStall();
    try (var watch = connection.client().watch(KubePath.node("a"), Duration.ofSeconds(1))) {
      assertThat(watch.next()).isEmpty();
    }
    server.abandoned.await();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "<html>hunter2", "[]"})
  void aSuccessThatIsNoObjectFailsAndIsNotQuoted(String body) {
    server.then(200, body);
    assertThatThrownBy(() -> readNode(connection.client()))
        .hasMessageContaining("not an object in JSON")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void namesStayTextInAPathAndInAQuery() {
    assertThat(KubePath.of("", "a/b", "secrets").onlyNamed("c&d e").with("limit", "1").text())
        .isEqualTo(
            "api/v1/namespaces/a%2Fb/secrets?fieldSelector=metadata.name%3Dc%26d%20e&limit=1");
  }

  @ParameterizedTest
  @CsvSource({"429, 3, 2, 3", "503, 3, 2, 3", "429, 31, 1, 0", "429, soon, 1, 0", "500, 3, 1, 0"})
  void retryAfterIsHonouredWithinTheTimeout(int status, String header, int requests, int seconds) {
    server.then(status, "busy", "Retry-After", header).then(200, NODE);

    var failure = catchThrowable(() -> readNode(connection.client()));

    assertThat(server.requests).hasSize(requests);
    assertThat(time.elapsed()).hasSeconds(seconds);
    assertThat(failure == null).isEqualTo(requests == 2);
  }

  @Test
  void aServerThatStaysBusyIsAskedElevenTimes() {
    IntStream.range(0, 12).forEach(_ -> server.then(429, "busy", "Retry-After", "0"));

    assertThatThrownBy(() -> readNode(connection.client())).hasMessageContaining("answered 429");
    assertThat(server.requests).hasSize(11);
  }

  @Test
  void aWriteWhoseTermEndsDuringRetryAfterIsNotRepeated() {
    server.then(429, "busy", "Retry-After", "20").then(200, NODE);
    var client =
        connection.client(
            () -> {
              if (time.elapsed().isPositive()) {
                throw new ProblemException(Reason.NOT_LEADER, "Too late.", "");
              }
            });

    assertThatThrownBy(() -> client.delete(KubePath.node("a"), "uid")).hasMessage("Too late.");
    assertThat(server.requests).hasSize(1);
  }

  @Test
  void aRequestWithoutAnAnswerIsCountedAsAnError() {
    var registry = new SimpleMeterRegistry();
    var config = KubeConfigs.resolve("", server.url(), Map.of(), time);
    server.thenCut("{");

    assertThatThrownBy(
            () ->
                readNode(
                    new KubeConnection(
                            config, "test", new KubeConnection.Rate(-1, 1), time, registry)
                        .client()))
        .hasMessageContaining("cannot be reached");
    assertThat(registry.get("rest_client_requests").tag("code", "<error>").counter().count())
        .isOne();
  }

  private void record(int count) {
    var about = new ObjectRef("v1", "Node", "", "a", "uid");
    var series =
        new EventSeries(
            "a.1",
            "test",
            new EventSeries.Topic(about, "Normal", "Synced"),
            "text",
            count,
            time.instant(),
            time.instant());
    new KubeEventSink(connection.client(), time).write(series);
  }

  @Test
  void aRepeatedEventIsPatchedWithoutAReadAndRecreatedIfItExpired() {
    server.thenFailure(404, "absent").then(201, "{'kind':'Event','apiVersion':'v1'}");

    record(2);

    assertThat(server.requests)
        .extracting(StubApiServer.Request::line)
        .containsExactly(
            "PATCH /api/v1/namespaces/default/events/a.1",
            "POST /api/v1/namespaces/default/events");
    assertThat(server.requests)
        .allSatisfy(request -> assertThat(request.body()).contains("\"count\":2"));
  }

  @Test
  void anEventOutlastsABusyServerAndALostAnswer() {
    server
        .then(429, "busy", "Retry-After", "1")
        .thenFailure(429, "busy")
        .thenCut("{")
        .thenFailure(409, "exists");

    record(1);

    assertThat(server.requests).hasSize(4);
    assertThat(time.elapsed()).hasSeconds(21);
  }

  @Test
  void aRefusedEventIsNotSentAgain() {
    server.thenFailure(403, "the namespace is being deleted");

    assertThatThrownBy(() -> record(1)).hasMessageContaining("answered 403");
    assertThat(server.requests).hasSize(1);
  }
}
