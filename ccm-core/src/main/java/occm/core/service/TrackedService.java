package occm.core.service;

import java.time.Duration;
import java.util.Optional;
import occm.core.model.Service;

/** What the controller remembers of a Service whose load balancer it has not yet removed. */
final class TrackedService {
  enum State {
    PROVISIONING,
    READY,
    DEGRADED,
    FAILED,
    DELETING
  }

  /** A stretch of work, from a change to the Service until the cloud matches it. */
  enum Work {
    ENSURE,
    REMOVE
  }

  final WriteHistory history = new WriteHistory();
  volatile Service last;
  volatile State state = State.PROVISIONING;
  Optional<Work> announced = Optional.empty();
  Optional<Duration> unsettledSince = Optional.empty();

  /** Whether this process has seen the load balancer match the Service. */
  boolean wasReady;

  /** How the last failure was worded, unless the Service has been edited since. */
  Optional<String> lastFailure = Optional.empty();

  TrackedService(Service first) {
    this.last = first;
  }
}
