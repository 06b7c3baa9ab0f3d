package occm.core.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.time.Duration;
import java.util.HashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import occm.core.problem.ProblemException;
import occm.core.queue.Backoff;
import occm.core.time.Timekeeper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a {@link Store} in step with one kind of object, by a paged list and then a watch. Unlike
 * fabric8's informer, it keeps none of the API's objects and reports each failure.
 */
final class Informer<R extends HasMetadata, T> {
  private static final Logger LOG = LoggerFactory.getLogger(Informer.class);
  private static final long PAGE_SIZE = 200;
  private static final Duration WATCH_LIFETIME = Duration.ofMinutes(5);
  private static final Backoff BACKOFF =
      new Backoff(Duration.ofMillis(500), Duration.ofSeconds(15));

  private final String kind;
  private final FilterWatchListDeletable<R, ? extends KubernetesResourceList<R>, ?> api;
  private final Function<R, T> trim;
  private final Store<T> store;
  private final Timekeeper time;
  // Where the next watch starts. Empty when only a new list can tell.
  private volatile String version = "";

  Informer(
      String kind,
      FilterWatchListDeletable<R, ? extends KubernetesResourceList<R>, ?> api,
      Function<R, T> trim,
      Store<T> store,
      Timekeeper time) {
    this.kind = kind;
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
      }
      time.sleep(BACKOFF.after(Math.max(failures, 1)));
    }
  }

  private void watch() throws InterruptedException {
    var options =
        new ListOptionsBuilder()
            .withResourceVersion(version)
            .withAllowWatchBookmarks(true)
            .withTimeoutSeconds(WATCH_LIFETIME.toSeconds())
            .build();
    var session = new Session();
    try (var _ = api.watch(options, session)) {
      // A connection that died silently never ends by itself.
      if (!session.ended.await(WATCH_LIFETIME.toSeconds() + 10, TimeUnit.SECONDS)) {
        LOG.debug("The watch on {} outlived its timeout", kind);
      }
    } catch (KubernetesClientException failure) {
      // Until a watch works again, lists keep the store from freezing.
      version = "";
      throw new ProblemException(KubeProblems.of("watch " + kind, failure));
    } finally {
      session.end();
    }
  }

  /** One watch. Once it has ended, what is still on its way is left for the next to deliver. */
  private final class Session implements Watcher<R> {
    private final CountDownLatch ended = new CountDownLatch(1);

    @Override
    public synchronized void eventReceived(Action action, R item) {
      if (ended.getCount() == 0) {
        return;
      }
      switch (action) {
        case ADDED, MODIFIED -> store.put(Cache.metaNamespaceKeyFunc(item), trim.apply(item));
        case DELETED -> store.remove(Cache.metaNamespaceKeyFunc(item));
        case BOOKMARK -> {}
        case ERROR -> {
          version = "";
          end();
          return;
        }
      }
      version = item.getMetadata().getResourceVersion();
    }

    @Override
    public synchronized void onClose(WatcherException cause) {
      if (cause.getCause() != null && ended.getCount() > 0) {
        LOG.debug("The watch on {} broke off: {}", kind, cause.getMessage());
        version = "";
      }
      end();
    }

    @Override
    public void onClose() {
      end();
    }

    synchronized void end() {
      ended.countDown();
    }
  }
}
