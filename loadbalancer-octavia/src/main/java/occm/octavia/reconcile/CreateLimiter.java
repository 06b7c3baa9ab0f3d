package occm.octavia.reconcile;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import occm.core.model.ServiceName;

/** Limits how many load balancers boot at once, since each may be a server or two. */
final class CreateLimiter {
  private final int capacity;
  private final Consumer<ServiceName> wake;
  private final Set<ServiceName> booting = new HashSet<>();
  private final Set<ServiceName> queue = new LinkedHashSet<>();

  CreateLimiter(int capacity, Consumer<ServiceName> wake) {
    this.capacity = capacity;
    this.wake = wake;
  }

  /** If none is free, the Service is woken when its turn comes. */
  synchronized boolean take(ServiceName name) {
    if (!booting.contains(name) && booting.size() >= capacity) {
      queue.add(name);
      return false;
    }
    occupy(name);
    return true;
  }

  /** Whether the Service is in the queue, and no slot is free. */
  synchronized boolean keepsWaiting(ServiceName name) {
    return queue.contains(name) && booting.size() >= capacity;
  }

  /** For one that is already booting, as after a restart. */
  synchronized void occupy(ServiceName name) {
    queue.remove(name);
    booting.add(name);
  }

  synchronized void release(ServiceName name) {
    boolean wasBooting = booting.remove(name);
    boolean wasQueued = queue.remove(name);
    if (wasBooting || wasQueued) {
      queue.stream().limit(Math.max(0, capacity - booting.size())).forEach(wake);
    }
  }
}
