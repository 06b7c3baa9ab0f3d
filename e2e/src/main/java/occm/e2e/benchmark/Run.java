package occm.e2e.benchmark;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import occm.e2e.Controller;

/** Takes one controller through the phases. */
final class Run {
  // Longer than either controller pauses while it has work left.
  private static final Duration QUIET = Duration.ofSeconds(12);
  private static final Duration LONGEST_HURRY = Duration.ofMinutes(20);
  private static final int STARTS = 5;

  private final MeasuredController measured;
  private final Workload workload;
  private final Environment environment;
  private final Map<Phase, Result.Measure> phases = new EnumMap<>(Phase.class);
  private final List<Controller> processes = new ArrayList<>();
  private long peakKibibytes;
  private boolean abandoned;

  Run(MeasuredController measured, Workload workload, Environment environment) {
    this.measured = measured;
    this.workload = workload;
    this.environment = environment;
  }

  /** The caller holds {@code machine}, which is released during the idle phase. */
  Result go(Lock machine) {
    int services = workload.services();
    try {
      var startCpu = medianStartCpu();
      environment.boot(workload.nodes()).forEach(environment::register);
      measure(Phase.INITIALISE, this::lead, environment::nodesAreInitialised);
      measure(
          Phase.CREATE,
          () -> IntStream.range(0, services).forEach(environment::addService),
          () -> environment.servicesWithAddress() == services);
      var newcomer = environment.boot(1).getFirst();
      measure(
          Phase.ADD_NODE,
          () -> environment.register(newcomer),
          () -> environment.poolsWithEveryNode() == services);
      var successors = environment.boot(Math.ceilDiv(workload.nodes(), 10));
      measure(
          Phase.REPLACE,
          () -> successors.forEach(environment::replaceOldestNode),
          () -> environment.poolsWithEveryNode() == services);
      measure(Phase.RESTART, this::restart, () -> true);
      idle(machine);
      measure(
          Phase.DELETE,
          () -> IntStream.range(0, services).forEach(environment::removeService),
          environment::servicesAreGone);
      return new Result(measured, phases, new Figure(peakKibibytes / 1024.0, abandoned), startCpu);
    } finally {
      processes.forEach(Controller::close);
    }
  }

  private void measure(Phase phase, Runnable change, BooleanSupplier reached) {
    if (abandoned) {
      return;
    }
    environment.traffic().beginPhase();
    long start = System.nanoTime();
    change.run();
    boolean inTime = within(workload.cutOff(phase).minusNanos(System.nanoTime() - start), reached);
    var seconds = Figure.seconds(Duration.ofNanos(System.nanoTime() - start), !inTime);
    if (phase != Phase.IDLE && !(inTime && settles(workload.cutOff(), reached))) {
      environment.cloud().skipDelays(true);
      abandoned = !measured.finishes() || !settles(LONGEST_HURRY, reached);
      environment.cloud().skipDelays(false);
    }
    var traffic = environment.traffic();
    var process = facts();
    peakKibibytes = Math.max(peakKibibytes, process.peakKibibytes());
    phases.put(
        phase,
        new Result.Measure(
            seconds,
            new Figure((double) traffic.calls(), abandoned),
            new Figure((double) traffic.writes(), abandoned),
            abandoned
                ? Optional.empty()
                : Optional.of(
                    Figure.exactly((double) environment.closedPaths(workload.services())))));
    System.err.printf(
        "%s; %s; %s: %s s, %d calls %s. So far %d MiB, %d CPU s.%n",
        workload.title(),
        measured.name(),
        phase.title,
        seconds.show(1),
        traffic.calls(),
        traffic.byKind(),
        process.peakKibibytes() / 1024,
        process.cpu().toSeconds());
  }

  private Figure medianStartCpu() {
    var times = new ArrayList<Duration>();
    for (int start = 0; start < STARTS; start++) {
      lead();
      times.add(facts().cpu());
      processes.removeLast().close();
      environment.deleteLease();
    }
    return Figure.seconds(times.stream().sorted().toList().get(STARTS / 2), false);
  }

  /** Starts the controller, and waits until it has the Lease. */
  private void lead() {
    var before = environment.leader();
    processes.add(environment.start(measured));
    if (!within(Duration.ofMinutes(2), () -> !List.of("", before).contains(environment.leader()))) {
      throw new IllegalStateException(
          measured.name() + " did not get the Lease: " + processes.getLast().process().report());
    }
  }

  private void restart() {
    processes.getLast().process().terminate();
    lead();
  }

  private void idle(Lock machine) {
    machine.unlock();
    try {
      measure(Phase.IDLE, () -> pause(workload.idle()), () -> true);
    } finally {
      machine.lock();
    }
  }

  private boolean settles(Duration limit, BooleanSupplier reached) {
    var lastCount = new AtomicLong(-1);
    var lastCall = new AtomicLong();
    return within(
        limit,
        () -> {
          long count = environment.traffic().calls();
          if (lastCount.getAndSet(count) != count) {
            lastCall.set(System.nanoTime());
          }
          return System.nanoTime() - lastCall.get() > QUIET.toNanos() && reached.getAsBoolean();
        });
  }

  private ProcessStats facts() {
    return new ProcessStats(processes.getLast().process().pid());
  }

  /**
   * Polls often at first, so that the polling interval stays small relative to the time measured.
   */
  private boolean within(Duration limit, BooleanSupplier reached) {
    long start = System.nanoTime();
    while (!reached.getAsBoolean()) {
      var waited = Duration.ofNanos(System.nanoTime() - start);
      if (waited.compareTo(limit) > 0) {
        return false;
      }
      pause(Duration.ofMillis(Math.clamp(waited.toMillis() / 200, 10, 200)));
      // Counting the calls frees them; until then the simulator keeps each with its body.
      environment.traffic();
    }
    return true;
  }

  static void pause(Duration time) {
    try {
      Thread.sleep(time);
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(stopped);
    }
  }
}
