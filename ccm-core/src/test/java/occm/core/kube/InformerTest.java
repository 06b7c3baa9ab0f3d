package occm.core.kube;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.model.Node;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class InformerTest {
  private final ManualTime time = new ManualTime();
  private final StubApiServer server = new StubApiServer();
  private final KubeConnection connection = server.connect(new KubeConnection.Rate(-1, 1), time);
  private final List<String> heard = new ArrayList<>();

  @AfterEach
  void stop() {
    server.close();
  }

  private static String page(String next, String... names) {
    var items = Stream.of(names).map("{'metadata':{'name':'%s'}}"::formatted).collect(joining(","));
    return "{'kind':'NodeList','apiVersion':'v1','metadata':{'resourceVersion':'7','continue':'%s'},'items':[%s]}"
        .formatted(next, items);
  }

  private static String event(String type, String name, int version) {
    return "{'type':'%s','object':{'kind':'Node','apiVersion':'v1','metadata':{'name':'%s','resourceVersion':'%d'}}}\n"
        .formatted(type, name, version);
  }

  private static String error(int code, String message) {
    return "{'type':'ERROR','object':{'kind':'Status','code':%d,'message':'%s'}}\n"
        .formatted(code, message);
  }

  /** Follows the prepared answers, and returns each request as "list" or the version watched. */
  private List<String> follow() {
    server.then(200, event("ADDED", "last", 99));
    var store = new Store<String>();
    store.listen(
        change -> {
          if (change.latest().equals("last")) {
            Thread.currentThread().interrupt();
          } else {
            heard.add((change.after().isPresent() ? "+" : "-") + change.latest());
          }
        });
    var informer =
        new Informer<>(
            Informer.Source.all("", "Nodes"),
            connection.client(),
            json -> Optional.of(json.at("/metadata/name").asString()),
            store,
            time);

    assertThatThrownBy(informer::follow).isInstanceOf(InterruptedException.class);
    return server.requests.stream()
        .map(StubApiServer.Request::line)
        .map(
            line ->
                line.startsWith("GET /api/v1/nodes?watch=true")
                    ? line.replaceAll(".*resourceVersion=", "")
                    : "list")
        .toList();
  }

  @Test
  void aListingChangesTheCacheOnlyWhenEveryPageArrived() {
    var cluster = new CachedCluster(connection.client(), Set.of(), time);
    server.then(200, page("more+", "b")).then(200, page("", "a"));
    server.then(200, page("more", "c")).thenFailure(410, "expired");
    server.then(200, page("", "b", "c"));

    cluster.list();
    var first = cluster.nodes();
    cluster.onNodeChange(
        change -> heard.add((change.after().isPresent() ? "+" : "-") + change.latest().name()));
    assertThatThrownBy(cluster::list).hasMessageContaining("list Nodes");
    assertThat(cluster.nodes()).isSameAs(first).extracting(Node::name).containsExactly("a", "b");
    cluster.list();

    assertThat(server.requests.get(1).line()).contains("continue=more%2B", "limit=");
    assertThat(heard).containsExactly("+a", "+b", "-a", "+c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{}",
        "[]",
        "<html>",
        "{'metadata':{'resourceVersion':'8'},'items':[",
        "{'metadata':{'resourceVersion':'8'},'items':[]"
      })
  void anAnswerThatIsNoWholeListDoesNotEmptyTheCache(String body) {
    var cluster = new CachedCluster(connection.client(), Set.of(), time);
    server.then(200, page("", "a")).then(200, body);
    cluster.list();

    assertThatThrownBy(cluster::list).hasMessageContaining("the answer is not a list");
    assertThat(cluster.nodes()).hasSize(1);
  }

  @Test
  void aWatchThatEndsIsCutOrIsRefusedResumesAfterItsLastWholeEvent() {
    server.then(200, page("", "a"));
    server.then(200, event("ADDED", "b", 8) + event("BOOKMARK", "", 9) + "{'type':'DELE");
    server.thenCut(event("DELETED", "a", 10));
    server.then(502, "<html>\n").then(200, error(500, "etcd is down")).then(200, "not JSON\n");

    assertThat(follow()).containsExactly("list", "7", "9", "10", "10", "10", "10");
    assertThat(heard).containsExactly("+a", "+b", "-a");
  }

  @Test
  void aVersionThatTheServerDoesNotHaveLeadsToAList() {
    server.then(200, page("", "a")).then(200, error(410, "too old"));
    server.then(200, page("", "b")).thenFailure(410, "too old");
    server
        .then(200, page("", "c"))
        .then(200, error(504, "Timeout: Too large resource version: 7, current: 2"));
    server.then(200, page("", "d"));

    assertThat(follow()).containsExactly("list", "7", "list", "7", "list", "7", "list", "7");
    assertThat(heard).containsExactly("+a", "-a", "+b", "-b", "+c", "-c", "+d");
  }

  @ParameterizedTest
  @ValueSource(ints = {410, 500, 0})
  void errorEventsAndEmptyStreamsBackOff(int code) {
    server.then(200, page("", "a"));
    for (int i = 0; i < 6; i++) {
      server.then(200, code == 0 ? "" : error(code, "no"));
      if (code == 410) {
        server.then(200, page("", "a"));
      }
    }

    follow();

    assertThat(time.elapsed()).hasMillis(500 + 1000 + 2000 + 4000 + 8000 + 15_000);
  }

  @Test
  void aSilentWatchIsReplacedWithin45SecondsWithoutAListOrAPause() {
    server.then(200, page("", "a"));
    IntStream.range(0, 20)
        .forEach(_ -> server.thenNothing(() -> time.advance(Duration.ofSeconds(29))));

    assertThat(follow()).containsOnlyOnce("list").containsOnly("list", "7");
    assertThat(time.elapsed()).hasSeconds(20 * 29);
    assertThat(server.requests.getLast().line()).contains("timeoutSeconds=30&");
    assertThat(Informer.WATCH_DEADLINE).isBetween(Duration.ofSeconds(31), Duration.ofSeconds(44));
  }

  @Test
  void aWatchThatKeepsFailingDoesNotFreezeTheCache() {
    server.then(200, page("", "a"));
    IntStream.range(0, 12).forEach(_ -> server.thenFailure(403, "no right to watch"));
    server.then(200, page("", "b"));

    follow();

    assertThat(heard).containsExactly("+a", "-a", "+b");
  }

  @Test
  void aCacheIsIdleOnlyWhileItMakesNoAttempt() {
    var cluster = new CachedCluster(connection.client(), Set.of(), time);
    var limit = Duration.ofMinutes(5);
    server.thenFailure(500, "etcd is down");

    time.advance(limit);
    assertThat(cluster.isIdleFor(limit)).isTrue();
    assertThatThrownBy(cluster::list).hasMessageContaining("etcd is down");
    assertThat(cluster.isIdleFor(limit)).isFalse();
  }
}
