package occm.e2e.benchmark;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Runs contenders so that they do not compete for the machine: ours and the tuned peer take turns,
 * except while they idle. The untuned peer makes one call at a time, and so runs alongside.
 */
final class Turns {
  private final Supplier<Cloud> clouds;
  private final ReentrantLock machine = new ReentrantLock(true);

  Turns(Supplier<Cloud> clouds) {
    this.clouds = clouds;
  }

  /** Returns once the run has begun, so that runs begin in the order asked. */
  CompletableFuture<Result> alone(Contender contender, Workload workload) {
    var begun = new CompletableFuture<Boolean>();
    var result =
        inThread(
            () -> {
              machine.lock();
              begun.complete(true);
              return run(contender, workload, machine);
            });
    begun.join();
    return result;
  }

  CompletableFuture<Result> alongside(Contender contender, Workload workload) {
    return inThread(
        () -> {
          var own = new ReentrantLock();
          own.lock();
          return run(contender, workload, own);
        });
  }

  private Result run(Contender contender, Workload workload, Lock held) {
    try (var stage = new Stage(clouds.get())) {
      return new Run(contender, workload, stage).go(held);
    } finally {
      held.unlock();
    }
  }

  private static CompletableFuture<Result> inThread(Supplier<Result> run) {
    return CompletableFuture.supplyAsync(run, task -> new Thread(task).start());
  }
}
