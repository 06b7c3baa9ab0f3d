package occm.e2e.benchmark;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import occm.e2e.Controller;
import occm.e2e.Patience;
import org.awaitility.core.ConditionTimeoutException;

/** Takes one contender through the phases. */
final class Run {
  // Longer than either controller pauses while it has work left.
  private static final Duration QUIET = Duration.ofSeconds(12);

  private final Contender contender;
  private final Workload workload;
  private final Stage stage;
  private final Map<Phase, Result.Measure> phases = new EnumMap<>(Phase.class);
  private final List<Controller> lives = new ArrayList<>();
  private long peakKibibytes;
  private Duration startCpu = Duration.ZERO;

  private Run(Contender contender, Workload workload, Stage stage) {
    this.contender = contender;
    this.workload = workload;
    this.stage = stage;
  }

  /**
   * Holds {@code machine} while it is busy, so that only the idle phases of several runs overlap.
   */
  static Result of(Contender contender, Workload workload, Lock machine) {
    machine.lock();
    try (var stage = new Stage()) {
      return new Run(contender, workload, stage).go(machine);
    } finally {
      machine.unlock();
    }
  }

  private Result go(Lock machine) {
    int services = workload.services();
    try {
      times(workload.nodes(), stage::addNode);
      measure(Phase.INITIALISE, () -> startCpu = lead(), stage::nodesAreInitialised);
      measure(
          Phase.CREATE,
          () -> IntStream.range(0, services).forEach(stage::addService),
          () -> stage.servicesWithAddress() == services);
      measure(Phase.ADD_NODE, stage::addNode, () -> stage.poolsWithEveryNode() == services);
      measure(
          Phase.REPLACE,
          () ->
              times(
                  Math.ceilDiv(workload.nodes(), 10),
                  () -> {
                    stage.addNode();
                    stage.removeOldestNode();
                  }),
          () -> stage.poolsWithEveryNode() == services);
      measure(Phase.RESTART, this::restart, () -> true);
      idle(machine);
      measure(
          Phase.DELETE,
          () -> IntStream.range(0, services).forEach(stage::removeService),
          stage::servicesAreGone);
      notePeak();
    } finally {
      lives.forEach(Controller::close);
    }
    return new Result(contender, phases, peakKibibytes, startCpu);
  }

  private void measure(Phase phase, Runnable change, BooleanSupplier reached) {
    if (phases.values().stream().anyMatch(Result.Measure::cutOff)) {
      return;
    }
    stage.calls().clear();
    long start = System.nanoTime();
    change.run();
    boolean inTime = within(workload.cutOff(), reached);
    var time = Duration.ofNanos(System.nanoTime() - start);
    boolean settled = inTime && (phase == Phase.IDLE || awaitQuiet());
    var measure =
        new Result.Measure(time, stage.calls().count(), stage.calls().writes().size(), !settled);
    phases.put(phase, measure);
    System.err.printf(
        "%s, %s: %d s, %d calls%s%n",
        contender.name(),
        phase.title,
        time.toSeconds(),
        measure.calls(),
        settled ? "" : ", cut off");
  }

  /** Starts the controller, and returns the CPU time that it took to get the Lease. */
  private Duration lead() {
    var before = stage.leader();
    var process = keep(stage.start(contender)).process();
    process.awaitThat(
        contender.name() + " leads", () -> !List.of("", before).contains(stage.leader()));
    return new ProcessFacts(process.pid()).cpu();
  }

  private void restart() {
    notePeak();
    lives.getLast().process().terminate();
    lead();
  }

  private void idle(Lock machine) {
    machine.unlock();
    try {
      measure(Phase.IDLE, () -> within(workload.idle(), () -> false), () -> true);
    } finally {
      machine.lock();
    }
  }

  private boolean awaitQuiet() {
    var lastCount = new AtomicInteger(-1);
    var lastCall = new AtomicLong();
    return within(
        workload.cutOff(),
        () -> {
          int count = stage.calls().count();
          if (lastCount.getAndSet(count) != count) {
            lastCall.set(System.nanoTime());
          }
          return System.nanoTime() - lastCall.get() > QUIET.toNanos();
        });
  }

  private void notePeak() {
    peakKibibytes =
        Math.max(peakKibibytes, new ProcessFacts(lives.getLast().process().pid()).peakKibibytes());
  }

  private Controller keep(Controller controller) {
    lives.add(controller);
    return controller;
  }

  static boolean within(Duration limit, BooleanSupplier reached) {
    try {
      Patience.await("the phase ends").atMost(limit).until(reached::getAsBoolean);
      return true;
    } catch (ConditionTimeoutException _) {
      return false;
    }
  }

  static void times(int count, Runnable action) {
    IntStream.range(0, count).forEach(_ -> action.run());
  }
}
