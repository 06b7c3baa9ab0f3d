package occm.app.lifecycle;

import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.time.Interruptible;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells the main thread that the process must end, because of a request to stop or a failure. The
 * first one wins.
 */
public final class ShutdownSignal {
  private static final Logger LOG = LoggerFactory.getLogger(ShutdownSignal.class);

  private final BlockingQueue<Optional<Throwable>> first = new ArrayBlockingQueue<>(1);

  public void requestStop() {
    first.offer(Optional.empty());
  }

  void fail(Problem problem) {
    first.offer(Optional.of(new ProblemException(problem)));
  }

  /** Starts a thread whose failure ends the process. */
  Thread spawn(Interruptible work) {
    return Thread.ofVirtual()
        .name("startup")
        .uncaughtExceptionHandler((_, failure) -> first.offer(Optional.of(failure)))
        .start(Interruptible.of(work));
  }

  /** Returns on a request to stop, and throws on a failure. */
  void await() throws InterruptedException {
    var failure = first.take();
    if (failure.isPresent()) {
      throw failure.get() instanceof ProblemException expected
          ? expected
          : new IllegalStateException(failure.get());
    }
    LOG.info("Stopping");
  }
}
