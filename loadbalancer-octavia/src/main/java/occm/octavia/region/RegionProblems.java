package occm.octavia.region;

import java.util.List;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.text.Printable;

/** The wording of the region planner's errors and warnings. */
final class RegionProblems {

  private RegionProblems() {}

  static Problem unknown(String wanted, List<String> configured) {
    return new Problem(
        Reason.UNKNOWN_REGION,
        "%s is \"%s\", but %s."
            .formatted(RegionFields.REGION, Printable.line(wanted, 100), listed(configured)),
        "Correct or remove the annotation, or add a [Region] section to cloud.conf and restart the controller.");
  }

  static Problem noLongerConfigured(String saved, List<String> configured) {
    return new Problem(
        Reason.UNKNOWN_REGION,
        "The load balancer is in region \"%s\" and was left as it is, since %s."
            .formatted(Printable.line(saved, 100), listed(configured)),
        "Put the region back into cloud.conf. To abandon the load balancer instead, delete the Service and remove its finalizer.");
  }

  static Problem unreachable(String region, Problem failure) {
    return new Problem(
        failure.reason(),
        "The load balancer may be in region %s, which cannot be asked. %s"
            .formatted(region, failure.cause()),
        failure.fix());
  }

  static Problem needsRecreate(String from, String to, String id) {
    return new Problem(
        Reason.LOAD_BALANCER_CHANGE_NEEDS_RECREATE,
        "The Service asks for region %s, but its load balancer is in %s. It was left, since a move interrupts traffic and changes the address."
            .formatted(to, from),
        "To move it, annotate the Service with %s: %s.".formatted(RegionFields.RECREATE, id));
  }

  static Problem blocked(String from, String to, Problem obstacle) {
    return new Problem(
        obstacle.reason(),
        "The load balancer stays in region %s, since it cannot move to %s. %s"
            .formatted(from, to, obstacle.cause()),
        obstacle.fix());
  }

  static Problem paused() {
    return new Problem(
        Reason.PAUSED,
        "The mode is paused.",
        "Set the mode, in cloud.conf or on the Service, to repair.");
  }

  static Problem protectedFromDeletion() {
    return new Problem(
        Reason.LOAD_BALANCER_PROTECTED,
        "A move deletes it.",
        "Remove " + RegionFields.PROTECTION + " until it has moved.");
  }

  private static String listed(List<String> configured) {
    return configured.equals(List.of(""))
        ? "cloud.conf names no region"
        : "the configured regions are " + String.join(", ", configured);
  }
}
