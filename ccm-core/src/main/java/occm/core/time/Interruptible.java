package occm.core.time;

/** Work that waits, and that an interrupt ends. */
@FunctionalInterface
public interface Interruptible {
  void run() throws InterruptedException;

  /** The work as the whole life of a thread. */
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
