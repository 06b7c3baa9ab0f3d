package occm.e2e.benchmark;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
  private final Set<Phase> chosen;
  private final Environment environment;
  private final MemorySampler anonymous = new MemorySampler();
  private final Map<Phase, Result.Measure> phases = new EnumMap<>(Phase.class);
  private final List<Controller> processes = new ArrayList<>();
  private long peakKibibytes;
  private Optional<Figure> startCpu = Optional.empty();
  private boolean abandoned;

  Run(MeasuredController measured, Workload workload, Set<Phase> chosen, Environment environment) {
    this.chosen = chosen;
    this.measured = measured;
    this.workload = workload;
    this.environment = environment;
  }

  /** The caller holds {@code machine}, which is released during the idle phase. */
  Result go(Lock machine) {
    try {
      for (var phase : Phase.values()) {
        if (isNeeded(phase) && !abandoned) {
          run(phase, machine);
        }
      }
      return new Result(
          measured,
          phases,
          new Figure(peakKibibytes / 1024.0, abandoned),
          new Figure(anonymous.peakKibibytes() / 1024.0, abandoned),
          startCpu);
    } finally {
      processes.forEach(Controller::close);
    }
  }

  private boolean isNeeded(Phase phase) {
    boolean preparesOthers = phase == Phase.INITIALISE || phase == Phase.CREATE;
    return preparesOthers ? Collections.max(chosen).compareTo(phase) >= 0 : chosen.contains(phase);
  }

  private void run(Phase phase, Lock machine) {
    int services = workload.services();
    BooleanSupplier poolsAreComplete =
        () -> environment.poolsWithEveryNode() == (long) services * workload.ports();
    switch (phase) {
      case START -> startCpu = medianStartCpu();
      case INITIALISE -> {
        environment.boot(workload.nodes()).forEach(environment::register);
        measure(phase, this::lead, environment::nodesAreInitialised);
      }
      case CREATE ->
          measure(
              phase,
              () ->
                  IntStream.range(0, services)
                      .forEach(index -> environment.addService(index, workload.ports())),
              () -> environment.servicesWithAddress() == services);
      case ADD -> {
        var newcomer = environment.boot(1).getFirst();
        measure(phase, () -> environment.register(newcomer), poolsAreComplete);
      }
      case REPLACE -> {
        var successors = environment.boot(Math.ceilDiv(workload.nodes(), 10));
        measure(phase, () -> successors.forEach(environment::replaceOldestNode), poolsAreComplete);
      }
      case RESTART -> measure(phase, this::restart, () -> true);
      case IDLE -> idle(machine);
      case DELETE ->
          measure(
              phase,
              () -> IntStream.range(0, services).forEach(environment::removeService),
              environment::servicesAreGone);
    }
  }

  private void measure(Phase phase, Runnable change, BooleanSupplier reached) {
    boolean startsAProcess = phase == Phase.INITIALISE || phase == Phase.RESTART;
    var cpuBefore = startsAProcess ? Duration.ZERO : facts().cpu();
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
    var cpu = Figure.seconds(process.cpu().minus(cpuBefore), abandoned);
    peakKibibytes = Math.max(peakKibibytes, process.peakKibibytes());
    phases.put(
        phase,
        new Result.Measure(
            seconds,
            cpu,
            new Figure((double) traffic.calls(), abandoned),
            new Figure((double) traffic.writes(), abandoned),
            abandoned
                ? Optional.empty()
                : Optional.of(
                    Figure.exactly((double) environment.closedPaths(workload.services())))));
    System.err.printf(
        "%s; %s; %s: %s s, %s CPU s, %d writes, %d calls %s. So far %d MiB, %d anonymous.%n",
        workload.title(),
        measured.name(),
        phase.title,
        seconds.show(1),
        cpu.show(1),
        traffic.writes(),
        traffic.calls(),
        traffic.byKind(),
        process.peakKibibytes() / 1024,
        anonymous.peakKibibytes() / 1024);
  }

  private Optional<Figure> medianStartCpu() {
    var times = new ArrayList<Duration>();
    for (int start = 0; start < STARTS; start++) {
      lead();
      times.add(facts().cpu());
      peakKibibytes = Math.max(peakKibibytes, facts().peakKibibytes());
      processes.removeLast().close();
      environment.deleteLease();
    }
    return Figure.median(times.stream().map(time -> Figure.seconds(time, false)));
  }

  /** Starts the controller, and waits until it has the Lease. */
  private void lead() {
    var before = environment.leader();
    processes.add(environment.start(measured));
    anonymous.follow(facts());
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
