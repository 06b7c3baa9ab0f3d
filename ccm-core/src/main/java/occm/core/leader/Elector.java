package occm.core.leader;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.safety.WriteGuard;
import occm.core.time.Timekeeper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The election rules for one candidate. Clocks of different machines are never compared: a leader
 * counts its term from before it sent a renewal, and a standby counts from after it saw that
 * renewal, so two terms cannot overlap.
 *
 * <p>One thread calls {@link #step}. Any thread may ask for the role, even while a step hangs.
 */
public final class Elector implements WriteGuard {
  private static final Logger LOG = LoggerFactory.getLogger(Elector.class);

  /** The role changes only in this order. */
  public enum Role {
    STANDBY,
    LEADER,
    DEPOSED
  }

  private record ObservedRecord(LeaseRecord claim, Duration since) {}

  private final LeaseLock lock;
  private final String identity;
  private final LeaseTiming timing;
  private final Timekeeper time;
  private @Nullable ObservedRecord observed;
  private Role role = Role.STANDBY;
  private Duration termEnd = Duration.ZERO;

  public Elector(LeaseLock lock, String identity, LeaseTiming timing, Timekeeper time) {
    this.lock = lock;
    this.identity = identity;
    this.timing = timing;
    this.time = time;
  }

  public synchronized Role role() {
    if (role == Role.LEADER && time.elapsed().compareTo(termEnd) >= 0) {
      role = Role.DEPOSED;
    }
    return role;
  }

  /** Wakes only when the term would end, to see whether it was extended. */
  synchronized void awaitEndOfTerm() throws InterruptedException {
    while (role() == Role.LEADER) {
      TimeUnit.NANOSECONDS.timedWait(this, termEnd.minus(time.elapsed()).toNanos());
    }
  }

  @Override
  public void check() {
    if (role() != Role.LEADER) {
      throw new ProblemException(
          Reason.NOT_LEADER,
          "This process does not hold the %s, so it wrote nothing.".formatted(lock),
          "");
    }
  }

  /** Tries once to take or renew the Lease. */
  void step() {
    var current = role();
    if (current == Role.DEPOSED) {
      return;
    }
    if (current == Role.LEADER && observed != null && claim(Optional.of(observed.claim()))) {
      return;
    }
    var found = lock.read();
    if (found.isPresent()) {
      see(found.get());
    }
    if (current == Role.LEADER && found.isPresent() && !isOurs(found.get())) {
      depose();
    } else if (isFree(found) && role() != Role.DEPOSED) {
      claim(found);
    }
  }

  /**
   * Gives the Lease up, so that a standby need not wait. Call it only when all work has stopped.
   */
  boolean release() {
    depose();
    var ours = lock.read().filter(this::isOurs);
    var now = time.instant();
    return ours.isPresent()
        && lock.write(
            new LeaseRecord("", Duration.ofSeconds(1), now, now, ours.get().transitions()));
  }

  /**
   * A deleted Lease is not free at once, since its holder goes on writing until its renew deadline.
   */
  private boolean isFree(Optional<LeaseRecord> found) {
    if (observed == null) {
      return found.isEmpty();
    }
    var last = observed.claim();
    return last.holder().isEmpty()
        || isOurs(last)
        || time.elapsed().minus(observed.since()).compareTo(last.duration()) >= 0;
  }

  private void see(LeaseRecord claim) {
    if (observed != null && observed.claim().equals(claim)) {
      return;
    }
    if (!claim.holder().isEmpty()
        && !isOurs(claim)
        && (observed == null || !observed.claim().holder().equals(claim.holder()))) {
      LOG.info("The {} is held by {}", lock, claim.holder());
    }
    observed = new ObservedRecord(claim, time.elapsed());
  }

  private boolean claim(Optional<LeaseRecord> previous) {
    var sent = time.elapsed();
    var now = time.instant();
    var claim =
        new LeaseRecord(
            identity,
            timing.publishedDuration(),
            previous.filter(this::isOurs).map(LeaseRecord::acquired).orElse(now),
            now,
            previous.map(last -> last.transitions() + (isOurs(last) ? 0 : 1)).orElse(0));
    if (!lock.write(claim)) {
      return false;
    }
    observed = new ObservedRecord(claim, sent);
    extendTerm(sent.plus(timing.renewDeadline()));
    return true;
  }

  private synchronized void extendTerm(Duration end) {
    if (role() != Role.DEPOSED && time.elapsed().compareTo(end) < 0) {
      role = Role.LEADER;
      termEnd = end;
    }
  }

  private synchronized void depose() {
    role = Role.DEPOSED;
    notifyAll();
  }

  private boolean isOurs(LeaseRecord claim) {
    return claim.holder().equals(identity);
  }
}
