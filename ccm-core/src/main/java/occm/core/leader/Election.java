package occm.core.leader;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import occm.core.events.Events;
import occm.core.leader.Elector.Role;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.safety.WriteGuard;
import occm.core.time.Interruptible;
import occm.core.time.Timekeeper;
import occm.core.time.TokenBucket;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs an {@link Elector}, on platform threads so that busy controllers cannot hold it up. */
public final class Election implements WriteGuard {
  private static final Logger LOG = LoggerFactory.getLogger(Election.class);

  private final LeaseLock lock;
  private final String identity;
  private final LeaseTiming timing;
  private final Events events;
  private final Timekeeper time;
  private final Elector elector;
  private final TokenBucket complaints;
  private final CountDownLatch won = new CountDownLatch(1);
  private final CountDownLatch resigned = new CountDownLatch(1);
  private final ReentrantLock stepping = new ReentrantLock();

  public Election(
      LeaseLock lock,
      String identity,
      LeaseTiming timing,
      Events events,
      Timekeeper time,
      MeterRegistry registry) {
    this.lock = lock;
    this.identity = identity;
    this.timing = timing;
    this.events = events;
    this.time = time;
    this.elector = new Elector(lock, identity, timing, time);
    this.complaints = new TokenBucket(1.0 / 30, 1, time);
    Gauge.builder("leader_election_master_status", () -> elector.role() == Role.LEADER ? 1 : 0)
        .description("1 while this process holds the Lease.")
        .tag("name", lock.ref().name())
        .register(registry);
  }

  /**
   * Blocks until this process leads. If it later loses the Lease, {@code onLoss} is called with the
   * reason.
   */
  public void win(Consumer<Problem> onLoss) throws InterruptedException {
    LOG.info("Seeking the {} as {}", lock, identity);
    Thread.ofPlatform().daemon().name("election").start(Interruptible.of(this::campaign));
    won.await();
    events.normal(lock.ref(), "LeaderElection", identity + " became leader");
    Thread.ofPlatform()
        .daemon()
        .name("election-watchdog")
        .start(Interruptible.of(() -> watch(onLoss)));
  }

  public boolean wasWon() {
    return won.getCount() == 0;
  }

  public boolean wasLost() {
    return resigned.getCount() > 0 && elector.role() == Role.DEPOSED;
  }

  @Override
  public void check() {
    elector.check();
  }

  /** Leaves the election, and releases the Lease if it is held. All work must have stopped. */
  public void resign() {
    resigned.countDown();
    stepping.lock();
    try {
      if (wasWon() && elector.release()) {
        events.normal(lock.ref(), "LeaderElection", identity + " stopped leading");
      }
    } catch (ProblemException failure) {
      LOG.warn("The {} is left to expire", lock, failure);
    } finally {
      stepping.unlock();
    }
  }

  private void campaign() throws InterruptedException {
    Duration pause;
    do {
      var began = time.elapsed();
      step();
      var period = wasWon() ? timing.retryPeriod() : timing.retryPeriod().dividedBy(2);
      pause = began.plus(period).minus(time.elapsed());
    } while (!resigned.await(pause.toNanos(), TimeUnit.NANOSECONDS));
  }

  private void step() {
    stepping.lock();
    try {
      if (resigned.getCount() > 0) {
        elector.step();
      }
      if (elector.role() != Role.STANDBY) {
        won.countDown();
      }
    } catch (RuntimeException failure) {
      if (wasWon() || complaints.tryTake()) {
        LOG.warn("Will try the election again", failure);
      }
    } finally {
      stepping.unlock();
    }
  }

  /** Watches the renew deadline on a thread of its own, since a renewal may hang. */
  private void watch(Consumer<Problem> onLoss) throws InterruptedException {
    elector.awaitEndOfTerm();
    if (resigned.getCount() > 0) {
      onLoss.accept(
          new Problem(
              Reason.LEADERSHIP_LOST,
              "leaderelection lost: the %s was taken, or not renewed within %d ms, so this process exits."
                  .formatted(lock, timing.renewDeadline().toMillis()),
              "If this recurs, check the API server's latency and this process's CPU limit."));
    }
  }
}
