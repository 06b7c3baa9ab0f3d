package occm.octavia.cloud;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import occm.core.problem.Problem;
import occm.core.queue.Scheduler;
import occm.core.time.Timekeeper;
import occm.octavia.model.FloatingIpAction;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.Ref;
import occm.octavia.model.SecurityGroupAction;
import occm.octavia.model.Step;
import occm.openstack.api.OpenStackException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs as much of a plan as can run without waiting for Octavia. */
public final class StepExecutor {
  private static final Logger LOG = LoggerFactory.getLogger(StepExecutor.class);

  /** A step that failed, and what is known of its effect. */
  public record Failure(Step step, Problem problem, OpenStackException.Outcome outcome) {}

  /** What one run did. The load balancer {@code pendingId} must settle before the next. */
  public record Result(List<Step> done, List<Failure> failures, Optional<String> pendingId) {}

  private final OctaviaWrites octavia;
  private final NeutronWrites neutron;

  public StepExecutor(Cloud cloud, Scheduler scheduler, Timekeeper time) {
    this.octavia = new OctaviaWrites(cloud.octavia(), new AbandonedPorts(cloud, scheduler));
    this.neutron = new NeutronWrites(cloud, new SecurityGroupPorts(cloud, time));
  }

  /** The steps may be only some of a plan's. Those that are left out hold up nothing. */
  public Result run(List<Step> steps) {
    var done = new ArrayList<Step>();
    var failures = new ArrayList<Failure>();
    var unfinished = new HashSet<>(steps.stream().map(Step::id).toList());
    var created = new HashMap<Integer, String>();
    Function<Ref, String> ids =
        ref ->
            switch (ref) {
              case Ref.Existing(var id) -> id;
              case Ref.ResultOf(int step) -> requireNonNull(created.get(step));
            };
    Optional<String> pendingId = Optional.empty();
    for (var step : steps) {
      if (step.after().stream().anyMatch(unfinished::contains)
          || (pendingId.isPresent() && step.is(OctaviaAction.class))) {
        continue;
      }
      try {
        switch (step.action()) {
          // Octavia only accepts a write. It finishes later, and the next plan sees the result.
          case OctaviaAction action -> pendingId = Optional.of(octavia.write(action, ids));
          case FloatingIpAction action -> neutron.write(action, ids);
          case SecurityGroupAction action ->
              neutron.write(action, ids, id -> created.put(step.id(), id));
        }
        if (!step.is(OctaviaAction.class)) {
          unfinished.remove(step.id());
        }
        LOG.info("Done: {}", step.describe());
        done.add(step);
      } catch (OpenStackException failure) {
        if (step.action() instanceof OctaviaAction.Write write && OctaviaWrites.isBusy(failure)) {
          pendingId = Optional.of(ids.apply(write.loadBalancer()));
          break;
        }
        failures.add(failureOf(step, failure));
        if (step.onFailure() == Step.OnFailure.STOP
            || (step.onFailure() == Step.OnFailure.CONTINUE_IF_REFUSED && !isRefusal(failure))) {
          break;
        }
      }
    }
    return new Result(done, failures, pendingId);
  }

  /** Whether the cloud answered, and objected to this very request. */
  static boolean isRefusal(OpenStackException failure) {
    int status = failure.status();
    // 501 is how Octavia says that a provider lacks a feature.
    return status == 501 || (status >= 400 && status < 500 && status != 429 && status != 401);
  }

  private static Failure failureOf(Step step, OpenStackException failure) {
    var problem = failure.problem();
    boolean refused = isRefusal(failure);
    var advice =
        refused && step.action() instanceof FloatingIpAction.Allocate one ? one.advice() : "";
    var cause = "Could not " + step.describe() + ". " + problem.cause();
    return new Failure(
        step,
        new Problem(problem.reason(), cause, advice.isEmpty() ? problem.fix() : advice),
        refused ? OpenStackException.Outcome.REFUSED : failure.outcome());
  }
}
