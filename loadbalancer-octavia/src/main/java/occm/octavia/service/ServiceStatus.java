package occm.octavia.service;

import static java.util.stream.Collectors.joining;

import java.util.List;
import occm.core.model.Condition;
import occm.core.model.Ingress;
import occm.core.problem.Problem;
import occm.core.service.Progress;
import occm.core.text.Printable;
import occm.octavia.model.Outcome;
import occm.octavia.model.PublishedAddress;

/** Translates an {@link Outcome} into what a Service's status shows. */
final class ServiceStatus {
  private static final int LONGEST_MESSAGE = 4000;

  private ServiceStatus() {}

  static Progress of(Outcome outcome) {
    return switch (outcome) {
      case Outcome.Settled settled ->
          new Progress.Ready(ingress(settled.published()), condition(settled), settled.changed());
      case Outcome.Held(var published, var why, var changed) ->
          new Progress.Ready(ingress(published), Condition.failed(why), changed);
      case Outcome.Progressing(var activity, var recheck, boolean keepsServing) ->
          new Progress.Working(activity, recheck, keepsServing);
      case Outcome.Failed(var problems) -> new Progress.Failed(problems);
      case Outcome.Deleted(var changed) -> new Progress.Removed(changed);
    };
  }

  private static Condition condition(Outcome.Settled settled) {
    if (!settled.shortfalls().isEmpty()) {
      var message = settled.shortfalls().stream().map(Problem::message).collect(joining(" "));
      return new Condition(
          "False",
          settled.shortfalls().getFirst().reason().toString(),
          Printable.line(message, LONGEST_MESSAGE));
    }
    var subject = "Load balancer %s at %s".formatted(settled.loadBalancerId(), settled.address());
    return switch (settled.health()) {
      case HEALTHY -> new Condition("True", "Ready", subject + " matches the Service.");
      case SOME_MEMBERS_DOWN ->
          new Condition(
              "True", "Degraded", subject + " has members that fail their health checks.");
      case POOL_DOWN ->
          new Condition("False", "Degraded", subject + " has a pool with no healthy member.");
    };
  }

  private static List<Ingress> ingress(List<PublishedAddress> addresses) {
    return addresses.stream()
        .map(one -> new Ingress(one.ip(), one.hostname(), one.ipMode()))
        .toList();
  }
}
