package occm.octavia.cloud;

import java.util.Set;

public final class Threads {
  private Threads() {}

  /** Returns once the work waits for something. */
  public static Thread startUntilWaiting(Runnable work) {
    var thread = Thread.ofPlatform().daemon().start(work);
    while (Set.of(Thread.State.RUNNABLE, Thread.State.BLOCKED).contains(thread.getState())) {
      Thread.onSpinWait();
    }
    return thread;
  }
}
