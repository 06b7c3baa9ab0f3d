package occm.octavia.cloud.write;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import occm.core.problem.Problem;
import occm.core.time.Timekeeper;
import occm.octavia.cloud.AbandonedPorts;
import occm.octavia.cloud.Cloud;
import occm.octavia.model.step.CertificateAction;
import occm.octavia.model.step.DeleteVipPort;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.octavia.model.step.StepResults;
import occm.octavia.model.step.StepResults.Effect;
import occm.octavia.model.step.StepResults.Failure;
import occm.openstack.api.OpenStackException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs as much of a plan as can run without waiting for Octavia. */
public final class StepExecutor {
  private static final Logger LOG = LoggerFactory.getLogger(StepExecutor.class);

  private static final Duration SHORT_QUEUE = Duration.ofMillis(1500);

  private final OctaviaWrites octavia;
  private final NeutronWrites neutron;
  private final AbandonedPorts abandonedPorts;
  private final Timekeeper time;
  private final Consumer<Step> onSend;
  private final CreateQueue createQueue = new CreateQueue();
  private final PortEditBarrier barrier = new PortEditBarrier();

  /** {@code onSend} hears of each step before its first call. */
  public StepExecutor(Cloud cloud, Timekeeper time, Consumer<Step> onSend) {
    this.onSend = onSend;
    this.octavia = new OctaviaWrites(cloud.octavia(), cloud.offers());
    this.neutron = new NeutronWrites(cloud, new SecurityGroupPorts(cloud, barrier, time));
    this.abandonedPorts = new AbandonedPorts(cloud);
    this.time = time;
  }

  /** Runs a reconcile whose port edits may share a write with concurrent reconciles. */
  public <T> T amongOthers(Supplier<T> reconcile) {
    barrier.enter();
    try {
      return reconcile.get();
    } finally {
      barrier.leave();
    }
  }

  /**
   * The steps may be only some of a plan's. Omitted steps block nothing.
   *
   * @param mayRun a step that fails this test is skipped, as are the steps that wait for it
   */
  public StepResults run(List<Step> steps, Predicate<Step> mayRun) {
    try (var turn = createQueue.join()) {
      boolean queues =
          Step.any(steps, OctaviaAction.CreateLoadBalancer.class) && !turn.comesWithin(SHORT_QUEUE);
      return run(queues ? Step.groupsFirst(steps) : steps, mayRun, turn);
    }
  }

  private StepResults run(List<Step> steps, Predicate<Step> mayRun, CreateQueue.Turn turn) {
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
          || (pendingId.isPresent() && step.is(OctaviaAction.class))
          || !mayRun.test(step)) {
        continue;
      }
      boolean creates = step.is(OctaviaAction.CreateLoadBalancer.class);
      if (creates) {
        turn.await();
      }
      onSend.accept(step);
      var sentAt = time.elapsed();
      try {
        switch (step.action()) {
          // Octavia only accepts the write, and finishes later. The next plan sees the result.
          case OctaviaAction action -> pendingId = Optional.of(octavia.write(action, ids));
          case FloatingIpAction action -> neutron.write(action, ids);
          case SecurityGroupAction action ->
              neutron.write(action, ids, id -> created.put(step.id(), id));
          case CertificateAction.Store(var name, _, var bundle) ->
              neutron.cloud().barbican().store(name, bundle.payload());
          case CertificateAction.Delete(var stored) ->
              neutron.cloud().barbican().delete(stored.id());
          case DeleteVipPort(var id) -> neutron.cloud().ports().delete(id);
        }
        if (!step.is(OctaviaAction.class) && !step.is(CertificateAction.Store.class)) {
          unfinished.remove(step.id());
        }
        LOG.info("Done: {}", step.describe());
        done.add(step);
      } catch (OpenStackException failure) {
        if (step.action() instanceof OctaviaAction.Write write && OctaviaWrites.isBusy(failure)) {
          return new StepResults(
              done,
              failures,
              Optional.of(ids.apply(write.loadBalancer())),
              Optional.of(problemOf(step, failure)));
        }
        var effect = effectOf(failure);
        // A create with no response may leave its port later, so finding no port proves nothing.
        var abandoned =
            !creates
                ? Optional.<List<String>>empty()
                : effect == Effect.NOT_DONE
                    ? Optional.of(List.<String>of())
                    : abandonedPorts
                        .within(time.elapsed().minus(sentAt))
                        .filter(found -> effect == Effect.OBJECTED || !found.isEmpty());
        failures.add(
            new Failure(step, problemOf(step, failure), effect, failure.status(), abandoned));
        if (step.onFailure() == Step.OnFailure.STOP
            || (step.onFailure() == Step.OnFailure.CONTINUE_IF_REFUSED
                && effect != Effect.OBJECTED)) {
          break;
        }
      } finally {
        if (creates) {
          turn.close();
        }
      }
    }
    return new StepResults(done, failures, pendingId, Optional.empty());
  }

  static Effect effectOf(OpenStackException failure) {
    int status = failure.status();
    // A provider's missing feature gives 501, and its failure gives 500 with this text.
    boolean byProvider =
        status == 501 || (status == 500 && failure.problem().cause().contains("' reports error"));
    if (byProvider || (status >= 400 && status < 500 && status != 429 && status != 401)) {
      return Effect.OBJECTED;
    }
    return switch (failure.outcome()) {
      case GONE, REFUSED -> Effect.NOT_DONE;
      case UNKNOWN -> Effect.UNKNOWN;
      case TIMED_OUT -> Effect.TIMED_OUT;
    };
  }

  private static Problem problemOf(Step step, OpenStackException failure) {
    var problem = failure.problem();
    var advice =
        effectOf(failure) == Effect.OBJECTED
                && step.action() instanceof FloatingIpAction.Allocate one
            ? one.advice()
            : "";
    // Barbican may quote the request, and so the key.
    var said =
        step.is(CertificateAction.Store.class)
            ? problem.cause().replaceAll("[A-Za-z0-9+/=]{40,}", "...")
            : problem.cause();
    var cause = "Could not " + step.describe() + ". " + said;
    return problem.reworded(cause, advice.isEmpty() ? problem.fix() : advice);
  }
}
