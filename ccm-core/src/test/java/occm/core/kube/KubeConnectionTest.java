package occm.core.kube;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.events.EventSeries;
import occm.core.model.Node;
import occm.core.model.ObjectRef;
import occm.core.problem.ProblemException;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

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

  private static void readNode(KubernetesClient client) {
    KubeProblems.call("read Node a", () -> client.nodes().withName("a").get());
  }

  private static String token(String secret) {
    return "{'kind':'TokenRequest','apiVersion':'authentication.k8s.io/v1','spec':{'expirationSeconds':1000},'status':{'token':'%s'}}"
        .formatted(secret);
  }

  private static String page(String next, String... names) {
    var items = Stream.of(names).map("{'metadata':{'name':'%s'}}"::formatted).collect(joining(","));
    return "{'kind':'NodeList','apiVersion':'v1','metadata':{'resourceVersion':'7','continue':'%s'},'items':[%s]}"
        .formatted(next, items);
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
                throw new ProblemException("NotLeader", "Too late.", "");
              }
            });
    IntStream.range(0, 3).forEach(_ -> readNode(client));

    assertThatThrownBy(
            () -> KubeProblems.call("delete Node a", () -> client.nodes().withName("a").delete()))
        .hasMessage("Too late.");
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
  void aListingChangesTheCacheOnlyWhenEveryPageArrived() {
    var cluster = new CachedCluster(connection.client(), false, time);
    var heard = new ArrayList<String>();
    server.then(200, page("more", "b")).then(200, page("", "a"));
    server.then(200, page("more", "c")).thenFailure(410, "expired");
    server.then(200, page("", "b", "c"));

    cluster.list();
    var first = cluster.nodes();
    cluster.onNodeChange(
        change -> heard.add((change.after().isPresent() ? "+" : "-") + change.latest().name()));
    assertThatThrownBy(cluster::list).hasMessageContaining("list Nodes");
    assertThat(cluster.nodes()).isSameAs(first).extracting(Node::name).containsExactly("a", "b");
    cluster.list();

    assertThat(server.requests.get(1).line()).contains("continue=more", "limit=");
    assertThat(heard).containsExactly("+a", "+b", "-a", "+c");
  }

  private static String event(String type, String name, int version) {
    return "{'type':'%s','object':{'kind':'Node','apiVersion':'v1','metadata':{'name':'%s','resourceVersion':'%d'}}}\n"
        .formatted(type, name, version);
  }

  @Test
  void aWatchResumesAfterItsLastWholeEventAndAFailedOneIsFollowedByAList() {
    server.then(200, page("", "a"));
    server.then(200, event("ADDED", "b", 8) + event("BOOKMARK", "", 9) + "{'type':'DELE");
    server.then(200, event("DELETED", "a", 10) + "{'type':'ERROR','object':{'code':410}}\n");
    server.then(200, page("", "b", "c")).then(502, "<html>\n").then(200, page("", "c"));
    var store = new Store<String>();
    var heard = new ArrayList<String>();
    store.listen(
        change -> {
          heard.add((change.after().isPresent() ? "+" : "-") + change.latest());
          if (heard.contains("-b")) {
            Thread.currentThread().interrupt();
          }
        });
    var client = connection.client();
    var informer =
        new Informer<>(
            io.fabric8.kubernetes.api.model.Node.class,
            client,
            client.nodes(),
            node -> node.getMetadata().getName(),
            store,
            time);

    assertThatThrownBy(informer::follow).isInstanceOf(InterruptedException.class);

    assertThat(heard).containsExactly("+a", "+b", "-a", "+c", "-b");
    assertThat(server.requests.get(1).line())
        .startsWith("GET /api/v1/nodes?watch=true")
        .endsWith("resourceVersion=7");
    assertThat(server.requests.get(2).line()).endsWith("resourceVersion=9");
  }

  @Test
  void aRepeatedEventIsPatchedWithoutAReadAndRecreatedIfItExpired() {
    var about = new ObjectRef("v1", "Node", "", "a", "uid");
    var series =
        new EventSeries(
            "a.1",
            "test",
            new EventSeries.Topic(about, "Normal", "Synced"),
            "text",
            2,
            time.instant(),
            time.instant());
    server.thenFailure(404, "absent").then(201, "{'kind':'Event','apiVersion':'v1'}");

    new KubeEventSink(connection.client()).write(series);

    assertThat(server.requests)
        .extracting(StubApiServer.Request::line)
        .containsExactly(
            "PATCH /api/v1/namespaces/default/events/a.1",
            "POST /api/v1/namespaces/default/events");
    assertThat(server.requests)
        .allSatisfy(request -> assertThat(request.body()).contains("\"count\":2"));
  }
}
