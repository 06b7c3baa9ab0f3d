package occm.e2e.benchmark;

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
  private final ReentrantLock machine = new ReentrantLock(true);

  RunScheduler(Supplier<Cloud> clouds) {
    this.clouds = clouds;
  }

  /** Returns once the run has begun, so that runs begin in the order asked. */
  CompletableFuture<Result> alone(MeasuredController measured, Workload workload) {
    var begun = new CompletableFuture<Boolean>();
    var result =
        inThread(
            () -> {
              machine.lock();
              begun.complete(true);
              return run(measured, workload, machine);
            });
    begun.join();
    return result;
  }

  CompletableFuture<Result> alongside(MeasuredController measured, Workload workload) {
    return inThread(
        () -> {
          var own = new ReentrantLock();
          own.lock();
          return run(measured, workload, own);
        });
  }

  private Result run(MeasuredController measured, Workload workload, Lock held) {
    try (var environment = new Environment(clouds.get())) {
      return new Run(measured, workload, environment).go(held);
    } finally {
      held.unlock();
    }
  }

  private static CompletableFuture<Result> inThread(Supplier<Result> run) {
    return CompletableFuture.supplyAsync(run, task -> new Thread(task).start());
  }
}
