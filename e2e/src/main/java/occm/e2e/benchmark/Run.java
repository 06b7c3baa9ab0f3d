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

/** Takes one contender through the phases. */
final class Run {
  // Longer than either controller pauses while it has work left.
  private static final Duration QUIET = Duration.ofSeconds(12);
  private static final Duration LONGEST_HURRY = Duration.ofMinutes(20);
  private static final int STARTS = 5;

  private final Contender contender;
  private final Workload workload;
  private final Stage stage;
  private final Map<Phase, Result.Measure> phases = new EnumMap<>(Phase.class);
  private final List<Controller> lives = new ArrayList<>();
  private long peakKibibytes;
  private boolean abandoned;

  Run(Contender contender, Workload workload, Stage stage) {
    this.contender = contender;
    this.workload = workload;
    this.stage = stage;
  }

  /** The caller holds {@code machine}, which is free while this idles. */
  Result go(Lock machine) {
    int services = workload.services();
    try {
      var startCpu = medianStartCpu();
      stage.boot(workload.nodes()).forEach(stage::register);
      measure(Phase.INITIALISE, this::lead, stage::nodesAreInitialised);
      measure(
          Phase.CREATE,
          () -> IntStream.range(0, services).forEach(stage::addService),
          () -> stage.servicesWithAddress() == services);
      var newcomer = stage.boot(1).getFirst();
      measure(
          Phase.ADD_NODE,
          () -> stage.register(newcomer),
          () -> stage.poolsWithEveryNode() == services);
      var successors = stage.boot(Math.ceilDiv(workload.nodes(), 10));
      measure(
          Phase.REPLACE,
          () -> successors.forEach(stage::replaceOldestNode),
          () -> stage.poolsWithEveryNode() == services);
      measure(Phase.RESTART, this::restart, () -> true);
      idle(machine);
      measure(
          Phase.DELETE,
          () -> IntStream.range(0, services).forEach(stage::removeService),
          stage::servicesAreGone);
      return new Result(contender, phases, new Figure(peakKibibytes / 1024.0, abandoned), startCpu);
    } finally {
      lives.forEach(Controller::close);
    }
  }

  private void measure(Phase phase, Runnable change, BooleanSupplier reached) {
    if (abandoned) {
      return;
    }
    stage.traffic().beginPhase();
    long start = System.nanoTime();
    change.run();
    boolean inTime = within(workload.cutOff(phase).minusNanos(System.nanoTime() - start), reached);
    var seconds = Figure.seconds(Duration.ofNanos(System.nanoTime() - start), !inTime);
    if (phase != Phase.IDLE && !(inTime && settles(workload.cutOff(), reached))) {
      stage.cloud().hurry(true);
      abandoned = !contender.finishes() || !settles(LONGEST_HURRY, reached);
      stage.cloud().hurry(false);
    }
    var traffic = stage.traffic();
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
                : Optional.of(Figure.exactly((double) stage.closedPaths(workload.services())))));
    System.err.printf(
        "%s; %s; %s: %s s, %d calls %s. So far %d MiB, %d CPU s.%n",
        workload.title(),
        contender.name(),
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
      lives.removeLast().close();
      stage.deleteLease();
    }
    return Figure.seconds(times.stream().sorted().toList().get(STARTS / 2), false);
  }

  /** Starts the controller, and waits until it has the Lease. */
  private void lead() {
    var before = stage.leader();
    lives.add(stage.start(contender));
    if (!within(Duration.ofMinutes(2), () -> !List.of("", before).contains(stage.leader()))) {
      throw new IllegalStateException(
          contender.name() + " did not get the Lease: " + lives.getLast().process().report());
    }
  }

  private void restart() {
    lives.getLast().process().terminate();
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
          long count = stage.traffic().calls();
          if (lastCount.getAndSet(count) != count) {
            lastCall.set(System.nanoTime());
          }
          return System.nanoTime() - lastCall.get() > QUIET.toNanos() && reached.getAsBoolean();
        });
  }

  private ProcessFacts facts() {
    return new ProcessFacts(lives.getLast().process().pid());
  }

  /** Looks often at first, so that the error stays small beside the time. */
  private boolean within(Duration limit, BooleanSupplier reached) {
    long start = System.nanoTime();
    while (!reached.getAsBoolean()) {
      var waited = Duration.ofNanos(System.nanoTime() - start);
      if (waited.compareTo(limit) > 0) {
        return false;
      }
      pause(Duration.ofMillis(Math.clamp(waited.toMillis() / 200, 10, 200)));
      // The simulator keeps each call, body and all, until it is counted.
      stage.traffic();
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
