package occm.core.kubeconfig;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.time.Timekeeper;
import org.jspecify.annotations.Nullable;

/** Keeps credentials until they expire or are rejected. One caller at a time gets new ones. */
public final class CachedCredentials implements Authenticator {
  /** Without a lifetime, they last until they are rejected. */
  public record Issued(Credentials credentials, Optional<Duration> lifetime) {}

  private record Held(Credentials credentials, Optional<Duration> until) {}

  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  private final Supplier<Issued> issuer;
  private final Timekeeper time;
  private final ReentrantLock renewal = new ReentrantLock();
  private volatile @Nullable Held held;

  public CachedCredentials(Supplier<Issued> issuer, Timekeeper time) {
    this.issuer = issuer;
    this.time = time;
  }

  @Override
  public Credentials current() {
    lock();
    try {
      var known = held;
      if (known == null
          || known.until().filter(end -> time.elapsed().compareTo(end) >= 0).isPresent()) {
        var issued = issuer.get();
        known = new Held(issued.credentials(), issued.lifetime().map(time.elapsed()::plus));
        held = known;
      }
      return known.credentials();
    } finally {
      renewal.unlock();
    }
  }

  @Override
  public void rejected() {
    held = null;
  }

  /** While the issuer hangs, each caller would otherwise wait for all those before it. */
  private void lock() {
    try {
      if (!renewal.tryLock(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)) {
        throw new ProblemException(
            Reason.KUBERNETES_UNREACHABLE,
            "New credentials for the API server did not come in time.",
            "");
      }
    } catch (InterruptedException _) {
      throw ProblemException.stopping();
    }
  }
}
