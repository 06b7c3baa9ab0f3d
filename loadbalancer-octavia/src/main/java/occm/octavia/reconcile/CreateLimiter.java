package occm.octavia.reconcile;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import occm.octavia.model.Owner;

/** Limits how many load balancers boot at once, since each may be a server or two. */
final class CreateLimiter {
  private final int capacity;
  private final Consumer<Owner> wake;
  private final Set<Owner> booting = new HashSet<>();
  private final Set<Owner> queue = new LinkedHashSet<>();

  CreateLimiter(int capacity, Consumer<Owner> wake) {
    this.capacity = capacity;
    this.wake = wake;
  }

  /** If none is free, the Service is woken when its turn comes. */
  synchronized boolean take(Owner owner) {
    if (!booting.contains(owner) && booting.size() >= capacity) {
      queue.add(owner);
      return false;
    }
    occupy(owner);
    return true;
  }

  /** Whether the Service is in the queue, and no slot is free. */
  synchronized boolean keepsWaiting(Owner owner) {
    return queue.contains(owner) && booting.size() >= capacity;
  }

  /** For one that is already booting, as after a restart. */
  synchronized void occupy(Owner owner) {
    queue.remove(owner);
    booting.add(owner);
  }

  synchronized void release(Owner owner) {
    boolean wasBooting = booting.remove(owner);
    boolean wasQueued = queue.remove(owner);
    if (wasBooting || wasQueued) {
      queue.stream().limit(Math.max(0, capacity - booting.size())).forEach(wake);
    }
  }
}
