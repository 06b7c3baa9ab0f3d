package occm.core.kube;

import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import occm.core.problem.ProblemException;
import occm.core.queue.Backoff;
import occm.core.time.Timekeeper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Keeps a {@link Store} in step with one kind of object, by a paged list and then a watch. It keeps
 * none of the API's objects and reports each failure.
 */
final class Informer<T> {
  private static final Logger LOG = LoggerFactory.getLogger(Informer.class);
  // Bookmarks come only once a minute, so the end of a short watch is the sign of life.
  private static final Duration WATCH_LIFETIME = Duration.ofSeconds(30);
  // A watch that the server has not ended by then has stalled.
  static final Duration WATCH_DEADLINE = WATCH_LIFETIME.plusSeconds(5);
  private static final Duration SOUND_WATCH = WATCH_LIFETIME.dividedBy(2);
  private static final Backoff BACKOFF =
      new Backoff(Duration.ofMillis(500), Duration.ofSeconds(15));
  // A role without "watch", or a proxy that breaks streams, must not freeze the store for good.
  private static final int FAILURES_PER_LIST = 12;

  record Source(String kind, KubePath path) {
    static Source all(String group, String kind) {
      return new Source(kind, KubePath.of(group, "", kind.toLowerCase(Locale.ROOT)));
    }

    static Source secret(String namespace, String name) {
      return new Source(
          "Secret " + namespace + "/" + name,
          KubePath.of("", namespace, "secrets").onlyNamed(name));
    }
  }

  private final String kind;
  private final KubePath path;

  private final KubeClient client;
  private final Function<JsonNode, Optional<T>> trim;
  private final Store<T> store;
  private final Timekeeper time;
  // The resourceVersion from which the next watch starts. Empty if a new list is needed first.
  private String version = "";
  private volatile Duration lastStep;

  /** An object for which {@code trim} gives nothing is not kept. */
  Informer(
      Source source,
      KubeClient client,
      Function<JsonNode, Optional<T>> trim,
      Store<T> store,
      Timekeeper time) {
    this.kind = source.kind();
    this.path = source.path();

    this.client = client;
    this.trim = trim;
    this.store = store;
    this.time = time;
    this.lastStep = time.elapsed();
  }

  /** Changes the store only if every page arrives. */
  void list() {
    lastStep = time.elapsed();
    var listing = new HashMap<String, T>();
    var listed =
        KubeProblems.call(
            "list " + kind,
            () ->
                ListReader.read(
                    client,
                    path,
                    json -> {
                      lastStep = time.elapsed();
                      trim.apply(json).ifPresent(item -> listing.put(keyOf(json), item));
                    }));
    store.replace(listing);
    version = listed;
  }

  /** How long ago it last began a request or read an object. A request that fails counts. */
  Duration idleFor() {
    return time.elapsed().minus(lastStep);
  }

  /** Runs until interrupted. */
  void follow() throws InterruptedException {
    int failures = 0;
    while (true) {
      var began = time.elapsed();
      try {
        if (version.isEmpty()) {
          list();
        }
        failures = watch() ? 0 : failures + 1;
      } catch (RuntimeException failure) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        LOG.warn("The cached {} may be stale", kind, failure);
        failures++;
      }
      if (failures > 0 && failures % FAILURES_PER_LIST == 0) {
        version = "";
      }
      // A pause after each watch that ran its course would delay events twice a minute.
      if (failures > 0 || time.elapsed().minus(began).compareTo(SOUND_WATCH) < 0) {
        time.sleep(BACKOFF.after(Math.max(failures, 1)));
      }
    }
  }

  /**
   * Returns when the stream ends or is cut, so that the next one can start where it stopped.
   *
   * @return whether it brought an event or lasted a while, and the next can resume
   */
  private boolean watch() throws InterruptedException {
    var began = time.elapsed();
    lastStep = began;
    var from = version;
    var query =
        path.with("watch", "true")
            .with("allowWatchBookmarks", "true")
            .with("timeoutSeconds", String.valueOf(WATCH_LIFETIME.toSeconds()))
            .with("resourceVersion", from);
    try (var stream = client.watch(query, WATCH_DEADLINE)) {
      if (stream.status() != 200) {
        throw KubeException.refusal(stream.status(), stream.next().orElse(new byte[0]));
      }
      for (var line = stream.next(); line.isPresent(); line = stream.next()) {
        apply(JsonMapper.shared().readTree(line.get()));
      }
      return !version.equals(from) || time.elapsed().minus(began).compareTo(SOUND_WATCH) >= 0;
    } catch (KubeException failure) {
      if (!cannotResume(failure)) {
        throw new ProblemException(KubeProblems.of("watch " + kind, failure));
      }
      LOG.debug("The watch on {} cannot resume from {}", kind, from);
      version = "";
      return false;
    }
  }

  /** The version has expired, or is from before etcd was restored. */
  private static boolean cannotResume(KubeException failure) {
    return failure.code() == 410 || failure.said().contains("Too large resource version");
  }

  private void apply(JsonNode event) {
    var action = event.path("type").asString("");
    if (action.equals("ERROR")) {
      throw new KubeException(event.at("/object/code").asInt(500), event.path("object"));
    }
    lastStep = time.elapsed();
    var item = event.path("object");
    if (action.equals("DELETED")) {
      store.remove(keyOf(item));
    } else if (!action.equals("BOOKMARK")) {
      trim.apply(item)
          .ifPresentOrElse(kept -> store.put(keyOf(item), kept), () -> store.remove(keyOf(item)));
    }
    version = item.at("/metadata/resourceVersion").asString("");
  }

  private static String keyOf(JsonNode object) {
    var namespace = object.at("/metadata/namespace").asString("");
    return (namespace.isEmpty() ? "" : namespace + "/") + object.at("/metadata/name").asString("");
  }
}
