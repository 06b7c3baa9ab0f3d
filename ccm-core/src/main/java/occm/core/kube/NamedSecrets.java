package occm.core.kube;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import occm.core.model.SecretRead;
import occm.core.model.ServiceName;
import occm.core.problem.ProblemException;
import occm.core.time.Interruptible;
import occm.core.time.Timekeeper;

/** The Secrets that Services name. Each has a watch of its own, so no other is ever read. */
final class NamedSecrets {
  private record Name(String namespace, String name) {}

  private final KubeClient client;
  private final Timekeeper time;
  private final Map<ServiceName, Set<Name>> namesByUser = new ConcurrentHashMap<>();
  private final Map<Name, Watch> watches = new HashMap<>();
  private final List<Consumer<ServiceName>> listeners = new CopyOnWriteArrayList<>();
  private volatile boolean following;

  NamedSecrets(KubeClient client, Timekeeper time) {
    this.client = client;
    this.time = time;
  }

  /** Until this is called, a Secret is read once. */
  void follow() {
    following = true;
  }

  void listen(Consumer<ServiceName> listener) {
    listeners.add(listener);
  }

  Map<String, SecretRead> read(ServiceName user, Set<String> names) {
    var reads = new TreeMap<String, SecretRead>();
    register(user, names).forEach(watch -> reads.put(watch.name.name(), watch.read()));
    return reads;
  }

  private synchronized List<Watch> register(ServiceName user, Set<String> names) {
    var wanted = names.stream().map(name -> new Name(user.namespace(), name)).collect(toSet());
    var before = wanted.isEmpty() ? namesByUser.remove(user) : namesByUser.put(user, wanted);
    for (var old : before == null ? Set.<Name>of() : before) {
      if (namesByUser.values().stream().noneMatch(some -> some.contains(old))) {
        requireNonNull(watches.remove(old)).stop();
      }
    }
    return wanted.stream().map(name -> watches.computeIfAbsent(name, Watch::new)).toList();
  }

  private final class Watch {
    private final Name name;
    private final Store<SecretRead> store = new Store<>();
    private final Informer<SecretRead> informer;
    private final Thread thread;
    private boolean listed;
    private volatile boolean stopped;

    Watch(Name name) {
      this.name = name;
      informer =
          new Informer<>(
              Informer.Source.secret(name.namespace(), name.name()),
              client,
              json -> Optional.of(OptionalRecords.secret(json)),
              store,
              time);
      thread = Thread.ofVirtual().name("informer").unstarted(Interruptible.of(informer::follow));
    }

    /**
     * A list that fails is tried again when the Service is, and the watch starts after one that
     * works.
     */
    synchronized SecretRead read() {
      if (!listed) {
        try {
          informer.list();
        } catch (ProblemException failure) {
          return new SecretRead.Unreadable(failure.problem());
        }
        listed = true;
        store.listen(
            _ ->
                namesByUser.forEach(
                    (user, names) -> {
                      if (names.contains(name)) {
                        listeners.forEach(listener -> listener.accept(user));
                      }
                    }));
        if (following && !stopped) {
          thread.start();
        }
      }
      return store.get(name.namespace() + "/" + name.name()).orElseGet(SecretRead.Missing::new);
    }

    void stop() {
      stopped = true;
      thread.interrupt();
    }
  }
}
