package occm.core.service;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import occm.core.events.Events;
import occm.core.events.Repeats;
import occm.core.model.Condition;
import occm.core.model.Service;
import occm.core.model.ServiceClasses;
import occm.core.model.ServiceName;
import occm.core.problem.Problem;
import occm.core.service.TrackedService.State;
import occm.core.service.TrackedService.Work;
import occm.core.time.Timekeeper;

/** Reports a Service's progress as events and metrics, and builds its status condition. */
final class ProgressReporter {
  private final ServiceClasses classes;
  private final Events events;
  private final ServiceMetrics metrics;
  private final Timekeeper time;

  ProgressReporter(ServiceClasses classes, Events events, ServiceMetrics metrics, Timekeeper time) {
    this.classes = classes;
    this.events = events;
    this.metrics = metrics;
    this.time = time;
  }

  void begin(TrackedService tracked, Work work) {
    tracked.lastFailure = Optional.empty();
    if (!tracked.announced.equals(Optional.of(work))) {
      tracked.announced = Optional.of(work);
      tracked.unsettledSince = Optional.of(time.elapsed());
      switch (work) {
        case ENSURE ->
            events.normal(tracked.last.ref(), "EnsuringLoadBalancer", "Ensuring load balancer");
        case REMOVE ->
            events.normal(tracked.last.ref(), "DeletingLoadBalancer", "Deleting load balancer");
      }
    }
  }

  void ready(TrackedService tracked, Progress.Ready ready) {
    var taken = tracked.unsettledSince.map(time.elapsed()::minus);
    taken.ifPresent(metrics::converged);
    if (tracked.announced.isPresent() || tracked.state == State.FAILED) {
      events.normal(tracked.last.ref(), "EnsuredLoadBalancer", "Ensured load balancer");
    } else if (ready.changed()) {
      events.normal(tracked.last.ref(), "UpdatedLoadBalancer", "Updated load balancer");
      metrics.membersUpdated(taken.orElse(Duration.ZERO));
    }
    tracked.announced = Optional.empty();
    tracked.wasReady = true;
    tracked.unsettledSince = Optional.empty();
    tracked.lastFailure = Optional.empty();
    tracked.state = ready.health().reason().equals("Ready") ? State.READY : State.DEGRADED;
  }

  /** A Service that serves stays ready while its members are updated. */
  Condition working(TrackedService tracked, Progress.Working working) {
    tracked.unsettledSince = tracked.unsettledSince.or(() -> Optional.of(time.elapsed()));
    if (!classes.serves(tracked.last)) {
      tracked.state = State.DELETING;
      return new Condition("False", "Deleting", "The load balancer is being removed.");
    }
    var serving =
        tracked
            .last
            .condition()
            .filter(condition -> condition.status().equals("True") && tracked.announced.isEmpty());
    if (serving.isPresent() && working.keepsServing()) {
      return serving.get();
    }
    if (tracked.state != State.FAILED) {
      tracked.state = State.PROVISIONING;
    }
    return new Condition("False", "Provisioning", working.activity());
  }

  Condition failed(TrackedService tracked, List<Problem> problems, String eventReason) {
    var reason = problems.getFirst().reason().toString();
    var message =
        new Condition(
                "False", reason, problems.stream().map(Problem::message).collect(joining(" ")))
            .message();
    events.warning(tracked.last.ref(), eventReason, message);
    if (tracked.announced.isEmpty()) {
      metrics.memberUpdateFailed();
      if (tracked.wasReady
          && classes.serves(tracked.last)
          && eventReason.equals("SyncLoadBalancerFailed")) {
        // Upstream's reason for a failure that no edit caused, as when the Nodes change.
        events.warning(tracked.last.ref(), "UpdateLoadBalancerFailed", message);
      }
    }
    tracked.state = State.FAILED;
    // Each retry has another request ID, and may name other resources. A repeat keeps the first
    // wording, so that it causes no write.
    var worded = message.replaceAll(" ?\\([^()]*req-[0-9a-f-]{36}\\)", "");
    var shown =
        tracked
            .lastFailure
            .filter(last -> Repeats.fingerprint(last).equals(Repeats.fingerprint(worded)))
            .orElse(worded);
    tracked.lastFailure = Optional.of(shown);
    return new Condition("False", reason, shown);
  }

  /** For a Service that the controller has no work for, or that has gone. */
  void passedOver(ServiceName name, Optional<Service> service) {
    var problem = service.flatMap(classes::noLongerServed);
    problem.ifPresent(found -> events.warning(service.orElseThrow().ref(), found));
    metrics.show(name, problem.map(Condition::failed));
  }

  void removed(TrackedService tracked, Progress.Removed removed) {
    if (removed.changed()) {
      begin(tracked, Work.REMOVE);
    }
    events.normal(tracked.last.ref(), "DeletedLoadBalancer", "Deleted load balancer");
  }
}
