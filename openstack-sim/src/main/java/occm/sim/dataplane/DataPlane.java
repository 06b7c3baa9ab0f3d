package occm.sim.dataplane;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import occm.sim.model.Addresses;
import occm.sim.octavia.Forwarding;

/**
 * Keeps one listening socket for each serving TCP listener. It binds and dials loopback addresses
 * only: a listener or member anywhere else is passed over.
 */
public final class DataPlane implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);

  private final Supplier<List<Forwarding>> wanted;
  private final Map<Forwarding.Target, Relay> relays = new HashMap<>();
  private final Set<Forwarding.Target> reported = new HashSet<>();
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

  public DataPlane(Supplier<List<Forwarding>> wanted) {
    this.wanted = wanted;
    threads.execute(this::follow);
  }

  static boolean isLoopback(Forwarding.Target target) {
    return Addresses.contains("127.0.0.0/8", target.address());
  }

  /** Opens and closes sockets to match the cloud. */
  public synchronized void refresh() {
    var byFront = new HashMap<Forwarding.Target, Forwarding>();
    if (!threads.isShutdown()) {
      wanted.get().stream()
          .filter(each -> isLoopback(each.front()))
          .forEach(each -> byFront.put(each.front(), each));
    }
    relays.forEach(
        (front, relay) -> {
          if (!byFront.containsKey(front)) {
            relay.close();
          }
        });
    relays.keySet().retainAll(byFront.keySet());
    byFront.values().forEach(this::serve);
  }

  private void serve(Forwarding forwarding) {
    var front = forwarding.front();
    var relay = relays.get(front);
    if (relay != null) {
      relay.follow(forwarding);
      return;
    }
    try {
      relays.put(front, Relay.open(forwarding, threads));
    } catch (IOException e) {
      if (reported.add(front)) {
        System.getLogger("occm.sim")
            .log(
                System.Logger.Level.WARNING,
                "Cannot listen on "
                    + front.address()
                    + ":"
                    + front.port()
                    + " ("
                    + e.getMessage()
                    + "). Choose a free port above 1023.");
      }
    }
  }

  /** Polls, because a pending load balancer becomes ACTIVE as time passes, without any call. */
  private void follow() {
    try {
      while (true) {
        refresh();
        Thread.sleep(POLL);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public synchronized void close() {
    threads.shutdownNow();
    refresh();
  }
}
