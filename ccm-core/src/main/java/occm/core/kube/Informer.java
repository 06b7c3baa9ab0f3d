package occm.core.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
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
 * Keeps a {@link Store} in step with one kind of object, by a paged list and then a watch. Unlike
 * fabric8's informer, it keeps none of the API's objects and reports each failure.
 */
final class Informer<R extends HasMetadata, T> {
  private static final Logger LOG = LoggerFactory.getLogger(Informer.class);
  private static final long PAGE_SIZE = 200;
  private static final Duration WATCH_LIFETIME = Duration.ofMinutes(5);
  // The server sends a bookmark each minute, so a longer silence means a dead connection.
  private static final Duration SILENCE = Duration.ofSeconds(150);
  private static final Backoff BACKOFF =
      new Backoff(Duration.ofMillis(500), Duration.ofSeconds(15));

  private final String kind;
  private final Class<R> type;
  private final KubernetesClient client;
  private final FilterWatchListDeletable<R, ? extends KubernetesResourceList<R>, ?> api;
  private final Function<R, T> trim;
  private final Store<T> store;
  private final Timekeeper time;
  // The resourceVersion from which the next watch starts. Empty if a new list is needed first.
  private String version = "";

  Informer(
      Class<R> type,
      KubernetesClient client,
      FilterWatchListDeletable<R, ? extends KubernetesResourceList<R>, ?> api,
      Function<R, T> trim,
      Store<T> store,
      Timekeeper time) {
    this.kind = type.getSimpleName() + "s";
    this.type = type;
    this.client = client;
    this.api = api;
    this.trim = trim;
    this.store = store;
    this.time = time;
  }

  /** Changes the store only if every page arrives. */
  void list() {
    var listing = new HashMap<String, T>();
    var options = new ListOptionsBuilder().withLimit(PAGE_SIZE);
    while (true) {
      KubernetesResourceList<R> page =
          KubeProblems.call("list " + kind, () -> api.list(options.build()));
      page.getItems()
          .forEach(item -> listing.put(Cache.metaNamespaceKeyFunc(item), trim.apply(item)));
      var next = Fields.text(page.getMetadata().getContinue());
      if (next.isEmpty()) {
        store.replace(listing);
        version = page.getMetadata().getResourceVersion();
        return;
      }
      options.withContinue(next);
    }
  }

  /** Runs until interrupted. */
  void follow() throws InterruptedException {
    int failures = 0;
    while (true) {
      try {
        if (version.isEmpty()) {
          list();
        }
        watch();
        failures = 0;
      } catch (RuntimeException failure) {
        LOG.warn("The cached {} may be stale", kind, failure);
        failures++;
        // While watching fails, list again on each retry, so that the store stays current.
        version = "";
      }
      time.sleep(BACKOFF.after(Math.max(failures, 1)));
    }
  }

  /** Returns when the stream ends, so that the next one can start where it stopped. */
  private void watch() throws InterruptedException {
    var query =
        "api/v1/%s?watch=true&allowWatchBookmarks=true&timeoutSeconds=%d&resourceVersion=%s"
            .formatted(
                kind.toLowerCase(Locale.ROOT),
                WATCH_LIFETIME.toSeconds(),
                URLEncoder.encode(version, StandardCharsets.UTF_8));
    try (var stream =
        new LineStream(client.getHttpClient(), URI.create(client.getMasterUrl() + query))) {
      if (stream.status() != 200) {
        throw new KubernetesClientException(
            "Refused", stream.status(), stream.next(SILENCE).flatMap(this::asStatus).orElse(null));
      }
      while (!version.isEmpty()) {
        var line = stream.next(SILENCE);
        if (line.isEmpty()) {
          return;
        }
        apply(JsonMapper.shared().readTree(line.get()));
      }
    } catch (KubernetesClientException failure) {
      throw new ProblemException(KubeProblems.of("watch " + kind, failure));
    }
  }

  private void apply(JsonNode event) {
    var action = event.path("type").asString("");
    if (action.equals("ERROR")) {
      // Usually the resourceVersion has expired.
      LOG.debug("The watch on {} ended: {}", kind, event.at("/object/message"));
      version = "";
      return;
    }
    R item = client.getKubernetesSerialization().convertValue(event.path("object"), type);
    if (action.equals("DELETED")) {
      store.remove(Cache.metaNamespaceKeyFunc(item));
    } else if (!action.equals("BOOKMARK")) {
      store.put(Cache.metaNamespaceKeyFunc(item), trim.apply(item));
    }
    version = item.getMetadata().getResourceVersion();
  }

  private Optional<Status> asStatus(byte[] line) {
    try {
      return Optional.of(
          client
              .getKubernetesSerialization()
              .convertValue(JsonMapper.shared().readTree(line), Status.class));
    } catch (RuntimeException proxyPage) {
      return Optional.empty();
    }
  }
}
