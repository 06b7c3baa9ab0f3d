package occm.core.leader;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static occm.core.leader.Elector.Role.DEPOSED;
import static occm.core.leader.Elector.Role.LEADER;
import static occm.core.leader.Elector.Role.STANDBY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.Lock;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.time.Interruptible;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ElectorTest {
  private static final LeaseTiming TIMING =
      new LeaseTiming(ofSeconds(15), ofSeconds(10), ofSeconds(2));

  private final ManualTime time = new ManualTime();
  private final SharedLease lease = new SharedLease();
  private final SharedLease.Lock lock = lease.new Lock();
  private final Elector a = new Elector(lock, "a", TIMING, time);
  private final Elector b = new Elector(lease.new Lock(), "b", TIMING, time);

  @Test
  void theFirstCandidateCreatesTheLeaseAndOnlyItMayWrite() {
    a.step();
    b.step();

    assertThat(lease.claim())
        .contains(new LeaseRecord("a", ofSeconds(15), time.instant(), time.instant(), 0));
    a.check();
    assertThatThrownBy(b::check).isInstanceOf(ProblemException.class);
  }

  @Test
  void aRenewalKeepsTheAcquireTimeAndTheTransitions() {
    var began = time.instant();
    for (int i = 0; i < 20; i++) {
      a.step();
      b.step();
      time.advance(ofSeconds(2));
    }

    assertThat(lease.claim())
        .contains(new LeaseRecord("a", ofSeconds(15), began, began.plusSeconds(38), 0));
    assertThat(List.of(a.role(), b.role())).containsExactly(LEADER, STANDBY);
  }

  @ParameterizedTest
  @ValueSource(longs = {-86_400, 0, 86_400})
  void aStandbyWaitsTheHoldersDurationWhateverTheHoldersClockSays(long skew) {
    var theirTime = time.instant().plusSeconds(skew);
    lease.set(new LeaseRecord("other", ofSeconds(137), theirTime, theirTime, 4));

    b.step();
    time.advance(ofMillis(136_999));
    b.step();
    assertThat(b.role()).isEqualTo(STANDBY);

    time.advance(ofMillis(1));
    b.step();
    assertThat(lease.claim())
        .contains(new LeaseRecord("b", ofSeconds(15), time.instant(), time.instant(), 5));
  }

  @Test
  void aReleasedLeaseIsTakenAtOnce() {
    a.step();
    b.step();

    assertThat(a.release()).isTrue();
    b.step();

    assertThat(List.of(a.role(), b.role())).containsExactly(DEPOSED, LEADER);
  }

  @Test
  void aLateReleaseLeavesTheSuccessorAlone() {
    a.step();
    b.step();
    time.advance(ofSeconds(15));
    b.step();

    assertThat(a.release()).isFalse();
    assertThat(lease.claim().orElseThrow().holder()).isEqualTo("b");
  }

  @Test
  void aHungRenewalEndsTheTermOnTimeAndItsAnswerCannotReviveIt() {
    a.step();
    var whileHung = new ArrayList<Elector.Role>();
    time.advance(ofSeconds(2));
    lock.beforeAnswer =
        () -> {
          time.advance(ofMillis(7999));
          whileHung.add(a.role());
          time.advance(ofMillis(1));
          whileHung.add(a.role());
        };

    a.step();

    assertThat(whileHung).containsExactly(LEADER, DEPOSED);
    assertThatThrownBy(a::check).isInstanceOf(ProblemException.class);
  }

  @Test
  void aLeaderWhoseLeaseWasTakenStopsAtItsNextStep() {
    a.step();
    lease.set(new LeaseRecord("other", ofSeconds(15), time.instant(), time.instant(), 1));

    a.step();

    assertThat(a.role()).isEqualTo(DEPOSED);
  }

  @Test
  void deletingTheLeaseMakesNoSecondLeader() {
    a.step();
    b.step();
    lease.set(null);

    b.step();
    a.step();

    assertThat(List.of(a.role(), b.role())).containsExactly(LEADER, STANDBY);
    assertThat(lease.claim().orElseThrow().holder()).isEqualTo("a");
  }

  @Test
  void aFractionalDurationIsPublishedRoundedUp() {
    new Elector(lock, "a", new LeaseTiming(ofMillis(1500), ofMillis(1400), ofMillis(100)), time)
        .step();

    assertThat(lease.claim().orElseThrow().duration()).isEqualTo(ofSeconds(2));
  }

  /** Requests and responses are delayed or lost, while other candidates go on acting. */
  @Property(seed = "7", tries = 200)
  void noTwoCandidatesEverLeadAtOnceAndOneLeadsWhenFaultsEnd(@ForAll long seed) {
    var random = new Random(seed);
    var clock = new ManualTime();
    var shared = new SharedLease();
    var all = new ArrayList<Elector>();
    var idle = new ArrayList<Elector>();
    Runnable turn =
        () -> {
          clock.advance(ofMillis(random.nextInt(random.nextInt(8) == 0 ? 16_000 : 1000)));
          if (!idle.isEmpty()) {
            var next = idle.remove(random.nextInt(idle.size()));
            try {
              next.step();
            } catch (ProblemException _) {
              // The next turn tries again.
            }
            idle.add(next);
          }
          assertThat(all.stream().filter(one -> one.role() == LEADER).count())
              .isLessThanOrEqualTo(1);
        };
    Runnable leg =
        () -> {
          if (random.nextInt(3) == 0) {
            turn.run();
          }
          if (random.nextInt(10) == 0) {
            throw new ProblemException(Reason.KUBERNETES_UNREACHABLE, "No answer.", "");
          }
        };
    for (int round = 0; round < 100; round++) {
      idle.removeIf(one -> one.role() == DEPOSED);
      while (idle.size() < 3) {
        var faulty = shared.new Lock();
        faulty.beforeRequest = leg;
        faulty.beforeAnswer = leg;
        all.add(new Elector(faulty, "c" + all.size(), TIMING, clock));
        idle.add(all.getLast());
      }
      turn.run();
    }

    var sound = new Elector(shared.new Lock(), "sound", TIMING, clock);
    sound.step();
    clock.advance(TIMING.duration());
    sound.step();
    assertThat(sound.role()).isEqualTo(LEADER);
  }

  @Test
  void theWatchdogWakesAsSoonAsTheLeaseIsTaken() throws InterruptedException {
    a.step();
    var watchdog = Thread.ofPlatform().daemon().start(Interruptible.of(a::awaitEndOfTerm));
    while (watchdog.getState() != Thread.State.TIMED_WAITING) {
      assertThat(watchdog.isAlive()).isTrue();
    }
    lease.set(new LeaseRecord("other", ofSeconds(15), time.instant(), time.instant(), 1));
    a.step();
    assertThat(watchdog.join(TIMING.renewDeadline().dividedBy(2))).isTrue();
  }
}
