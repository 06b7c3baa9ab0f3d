package occm.octavia.execute;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.octavia.step.FloatingIpStep;
import occm.octavia.step.GroupStep;
import occm.octavia.step.OctaviaStep;
import occm.octavia.step.Step;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.OpenStackException.Outcome;
import occm.openstack.octavia.Octavia;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs as much of a plan as can be run without waiting. A step that the cloud refuses stops only
 * what depends on it, so that one bad setting cannot keep the members from following the Nodes.
 */
public final class Pass {
  private static final Logger LOG = LoggerFactory.getLogger(Pass.class);

  /** A step that failed, and what is known of its effect. */
  public record Failure(Step step, Problem problem, Outcome outcome) {}

  private final Writer writer;
  private final List<Step> done = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private Optional<String> pendingId = Optional.empty();
  private boolean octaviaClosed;
  private boolean groupClosed;

  private Pass(Tools tools) {
    this.writer = new Writer(tools);
  }

  public static Pass run(List<Step> steps, Tools tools) {
    var pass = new Pass(tools);
    for (int i = 0; i < steps.size(); i++) {
      var step = steps.get(i);
      boolean allFinished = pass.done.size() == i && pass.pendingId.isEmpty();
      if ((allFinished || !step.comesLast()) && pass.isOpenTo(step) && !pass.attempt(step)) {
        break;
      }
    }
    return pass;
  }

  public List<Step> done() {
    return done;
  }

  public List<Failure> failures() {
    return failures;
  }

  /** The load balancer that must settle before the next pass. */
  public Optional<String> pendingId() {
    return pendingId;
  }

  /** The cloud answered, and objected to this very request. */
  static boolean isRefusal(OpenStackException failure) {
    int status = failure.status();
    // 501 is how Octavia says that a provider lacks a feature.
    return status == 501 || (status >= 400 && status < 500 && status != 429 && status != 401);
  }

  private boolean isOpenTo(Step step) {
    return switch (step) {
      case OctaviaStep.CreateLoadBalancer _ -> !octaviaClosed && failures.isEmpty();
      // With children left, it would be refused for the wrong reason.
      case OctaviaStep.DeleteLoadBalancer _ -> !octaviaClosed && failures.isEmpty();
      case OctaviaStep octavia ->
          !octaviaClosed
              && !octavia.targetId().equals(Step.AWAITED)
              && (failures.isEmpty() || !isFinalRetag(octavia));
      case GroupStep group -> !groupClosed || group instanceof GroupStep.RemoveRule;
      case FloatingIpStep _ -> true;
    };
  }

  /** A load balancer's name and tags are how the rest is found, so they change only after it. */
  private static boolean isFinalRetag(OctaviaStep step) {
    return step instanceof OctaviaStep.Update update && update.kind() == Octavia.Kind.LOAD_BALANCER;
  }

  /** Returns whether the pass can go on. */
  private boolean attempt(Step step) {
    try {
      switch (step) {
        case OctaviaStep octavia -> {
          pendingId = Optional.of(writer.write(octavia));
          octaviaClosed = true;
        }
        case FloatingIpStep floating -> writer.write(floating);
        case GroupStep group -> writer.write(group);
      }
      LOG.info("Done: {}", step.describe());
      done.add(step);
      return true;
    } catch (OpenStackException failure) {
      if (step instanceof OctaviaStep octavia
          && isBusy(failure)
          && !octavia.loadBalancerId().equals(Step.AWAITED)) {
        pendingId = Optional.of(octavia.loadBalancerId());
        return false;
      }
      var advice =
          step instanceof FloatingIpStep.Allocate allocate
                  && isRefusal(failure)
                  && !allocate.advice().isEmpty()
              ? allocate.advice()
              : failure.problem().fix();
      failures.add(
          new Failure(
              step,
              new Problem(
                  failure.problem().reason(),
                  "Could not " + step.describe() + ". " + failure.problem().cause(),
                  advice),
              isRefusal(failure) ? Outcome.REFUSED : failure.outcome()));
      groupClosed |= step instanceof GroupStep;
      // After any other failure the load balancer may be pending, or the step a precondition.
      return step instanceof GroupStep
          || (isRefusal(failure)
              && step instanceof OctaviaStep
              && !step.resource().equals("load_balancer"));
    }
  }

  /** Someone else, such as the cloud's operator with a failover, got there first. */
  private static boolean isBusy(OpenStackException failure) {
    var words = failure.problem().cause();
    return failure.status() == 409
        && (words.contains("immutable") || words.contains("Invalid state"));
  }
}
