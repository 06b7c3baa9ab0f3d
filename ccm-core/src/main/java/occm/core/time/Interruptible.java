package occm.core.time;

/** Work that waits, and that an interrupt ends. */
@FunctionalInterface
public interface Interruptible {
  void run() throws InterruptedException;

  /** Wraps the work as the body of a thread, which ends when it is interrupted. */
  static Runnable of(Interruptible work) {
    return () -> {
      try {
        work.run();
      } catch (InterruptedException stop) {
        Thread.currentThread().interrupt();
      }
    };
  }
}
