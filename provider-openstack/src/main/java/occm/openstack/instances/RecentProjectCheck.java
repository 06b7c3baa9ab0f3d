package occm.openstack.instances;

import java.time.Duration;
import java.util.Optional;
import occm.core.problem.ProblemException;
import occm.core.safety.ProjectCheck;
import occm.core.time.Timekeeper;

/** Caches the result of the project check for a few seconds. */
public final class RecentProjectCheck implements ProjectCheck {
  private static final Duration TRUST = Duration.ofSeconds(10);
  private static final Duration DISTRUST = Duration.ofSeconds(2);

  private final ProjectCheck fresh;
  private final Timekeeper time;
  private Duration expires;
  private Optional<ProblemException> failure = Optional.empty();

  public RecentProjectCheck(ProjectCheck fresh, Timekeeper time) {
    this.fresh = fresh;
    this.time = time;
    this.expires = time.elapsed();
  }

  @Override
  public synchronized void requireOwnProject() {
    if (time.elapsed().compareTo(expires) >= 0) {
      try {
        fresh.requireOwnProject();
        failure = Optional.empty();
      } catch (ProblemException refusal) {
        // Wrap the failure. A caller would mistake an OpenStackException's outcome for that of its
        // own write.
        failure = Optional.of(new ProblemException(refusal.problem()));
      }
      expires = time.elapsed().plus(failure.isEmpty() ? TRUST : DISTRUST);
    }
    if (failure.isPresent()) {
      throw failure.get();
    }
  }
}
