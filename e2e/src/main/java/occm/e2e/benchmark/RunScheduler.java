package occm.e2e.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Runs the measured controllers so that they do not compete for the machine: ours and the tuned
 * peer take turns, except while they idle. The untuned peer makes one call at a time, and so runs
 * alongside.
 */
final class RunScheduler {
  private final Supplier<Cloud> clouds;
  private final List<Set<Phase>> phasesOfEachRun;
  private final ReentrantLock machine = new ReentrantLock(true);

  RunScheduler(Supplier<Cloud> clouds, List<Set<Phase>> phasesOfEachRun) {
    this.clouds = clouds;
    this.phasesOfEachRun = phasesOfEachRun;
  }

  /** Returns once the first run has begun, so that controllers begin in the order asked. */
  CompletableFuture<Result> alone(MeasuredController measured, Workload workload) {
    var begun = new CompletableFuture<Boolean>();
    var result =
        inThread(
            () -> {
              machine.lock();
              begun.complete(true);
              return runs(measured, workload, machine);
            });
    begun.join();
    return result;
  }

  CompletableFuture<Result> alongside(MeasuredController measured, Workload workload) {
    return inThread(
        () -> {
          var own = new ReentrantLock();
          own.lock();
          return runs(measured, workload, own);
        });
  }

  private Result runs(MeasuredController measured, Workload workload, Lock held) {
    try (var cloud = clouds.get()) {
      var results = new ArrayList<Result>();
      for (var phases : phasesOfEachRun) {
        if (!results.isEmpty()) {
          letOthersRun(held);
        }
        try (var environment = new Environment(cloud)) {
          results.add(new Run(measured, workload, phases, environment).go(held));
        }
      }
      return Result.medianOf(results);
    } finally {
      held.unlock();
    }
  }

  /** The lock is fair, so a controller that waits gets its turn. */
  private static void letOthersRun(Lock held) {
    held.unlock();
    held.lock();
  }

  private static CompletableFuture<Result> inThread(Supplier<Result> run) {
    return CompletableFuture.supplyAsync(run, task -> new Thread(task).start());
  }
}
