package occm.octavia.reconcile;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import occm.core.problem.ProblemException;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.Scheduler;
import occm.core.queue.WorkQueue;
import occm.core.time.Timekeeper;
import occm.octavia.model.Owner;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Octavia;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Watches pending load balancers for all Services at once, and wakes each when its own has settled.
 */
final class Poller {
  private static final Logger LOG = LoggerFactory.getLogger(Poller.class);
  private static final Duration QUICKEST = Duration.ofMillis(500);
  private static final Duration WHILE_USUAL = Duration.ofSeconds(3);
  private static final Duration LONGEST_UPDATE = Duration.ofSeconds(10);
  private static final Duration SLOWEST = Duration.ofSeconds(30);
  private static final String KEY = "pending";

  /**
   * The status was caused, or first seen, at {@code began}. The wait may be older, if one status
   * followed another.
   */
  private record Watch(
      String loadBalancerId, String status, Duration since, Duration began, Duration firstPoll) {}

  private final Octavia octavia;
  private final Timekeeper time;
  private final Consumer<Owner> wake;
  private final Map<Owner, Watch> watches = new ConcurrentHashMap<>();
  private final WorkQueue<String> polls;

  /** How long this cloud has lately taken for an update. Polling sooner would be in vain. */
  private volatile Duration updateTime = QUICKEST;

  private volatile Duration restsUntil;

  /** Load balancers that began to boot together also end together. */
  private volatile Duration bootsEndUntil;

  Poller(Octavia octavia, Timekeeper time, Scheduler scheduler, Consumer<Owner> wake) {
    this.octavia = octavia;
    this.time = time;
    this.wake = wake;
    this.restsUntil = time.elapsed();
    this.bootsEndUntil = time.elapsed();
    this.polls =
        scheduler.queue("load-balancer-poll", 1, new Backoff(QUICKEST, SLOWEST), _ -> poll());
  }

  void watch(Owner owner, String loadBalancerId, String status, Duration since) {
    var now = time.elapsed();
    var first = now.plus(status.equals(LoadBalancer.PENDING_UPDATE) ? updateTime : Duration.ZERO);
    var watch = new Watch(loadBalancerId, status, since, now, first);
    watches.put(owner, watch);
    polls.addAfter(KEY, pause(watch));
  }

  boolean isWatching(Owner owner) {
    return watches.containsKey(owner);
  }

  void forget(Owner owner) {
    watches.remove(owner);
  }

  private Next poll() {
    var current = Map.copyOf(watches);
    var asked = time.elapsed();
    try {
      var stillPending = stillPending(current.values());
      current.entrySet().stream()
          .filter(entry -> !stillPending.contains(entry.getValue().loadBalancerId()))
          .sorted(comparing(entry -> entry.getValue().loadBalancerId() + entry.getKey().path()))
          .forEach(
              entry -> {
                if (watches.remove(entry.getKey(), entry.getValue())) {
                  learn(entry.getValue(), asked);
                  wake.accept(entry.getKey());
                }
              });
    } catch (ProblemException failure) {
      LOG.warn("Could not poll the pending load balancers: {}", failure.getMessage());
      return new Next.After(WHILE_USUAL);
    }
    // A cloud that answers slowly is busy, and polls would take the time that the writes need.
    var rest = Collections.min(List.of(time.elapsed().minus(asked).multipliedBy(3), WHILE_USUAL));
    restsUntil = time.elapsed().plus(rest);
    return watches.values().stream()
        .map(this::pause)
        .min(Comparator.naturalOrder())
        .<Next>map(Next.After::new)
        .orElseGet(Next.Done::new);
  }

  /**
   * The next first poll comes a little sooner than this one found it done, or the time could only
   * grow.
   */
  private void learn(Watch done, Duration asked) {
    if (done.status().equals(LoadBalancer.PENDING_CREATE)) {
      bootsEndUntil = time.elapsed().plus(WHILE_USUAL);
    }
    if (done.status().equals(LoadBalancer.PENDING_UPDATE)) {
      updateTime =
          Duration.ofNanos(
              Math.clamp(
                  asked.minus(done.began()).toNanos() / 10 * 9,
                  QUICKEST.toNanos(),
                  LONGEST_UPDATE.toNanos()));
    }
  }

  /** Listing only the pending ones keeps the answer small in a project with hundreds. */
  private Set<String> stillPending(Collection<Watch> current) {
    var ids = current.stream().map(Watch::loadBalancerId);
    var statuses = current.stream().map(Watch::status).distinct().sorted();
    var found =
        current.size() == 1
            ? ids.flatMap(id -> octavia.loadBalancer(id).stream())
            : statuses.flatMap(
                status -> octavia.loadBalancers(Map.of("provisioning_status", status)).stream());
    return found.filter(LoadBalancer::isPending).map(LoadBalancer::id).collect(toSet());
  }

  /**
   * Grows with the time waited so far, so that the delay that polling adds stays small beside it.
   */
  private Duration pause(Watch watch) {
    var untilFirst = Collections.max(List.of(watch.firstPoll(), restsUntil)).minus(time.elapsed());
    if (untilFirst.compareTo(QUICKEST) > 0) {
      return untilFirst;
    }
    long waited = time.elapsed().minus(watch.since()).toNanos();
    // One list serves them all, so several can be watched more closely than one, unless all still
    // boot.
    boolean booting =
        watch.status().equals(LoadBalancer.PENDING_CREATE)
            && time.elapsed().compareTo(bootsEndUntil) >= 0;
    long usual = WHILE_USUAL.toNanos() / (booting ? 1 : Math.clamp(watches.size(), 1, 3));
    long longest = Math.clamp(waited / 40, usual, SLOWEST.toNanos());
    return Duration.ofNanos(Math.clamp(waited / (booting ? 2 : 5), QUICKEST.toNanos(), longest));
  }
}
