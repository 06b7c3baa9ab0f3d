package occm.sim.octavia;

import java.util.stream.Stream;
import occm.sim.model.CloudContext;
import occm.sim.rest.Caller;

/**
 * Lets a test do what no tenant's call can: fail or stall load balancers, add flavors and zones.
 * Thread-safe.
 */
public final class OctaviaControl {
  private final CloudContext context;
  private final Store store;
  private final Worker worker;
  private final Offerings offerings;
  private final OvnAffinity affinity;

  OctaviaControl(Store store, Worker worker, Offerings offerings, OvnAffinity affinity) {
    this.context = store.context;
    this.store = store;
    this.worker = worker;
    this.offerings = offerings;
    this.affinity = affinity;
  }

  /** Adds a flavor of the amphora provider, and returns its ID. */
  public String addFlavor(String name) {
    return context.get(() -> offerings.addFlavor(name));
  }

  public void disableFlavor(String id) {
    context.run(() -> offerings.flavor(id).put("enabled", false));
  }

  public void addZone(String name) {
    context.run(() -> offerings.addZone(name));
  }

  public void disableZone(String name) {
    context.run(() -> offerings.zone(name).put("enabled", false));
  }

  /** Puts a load balancer in ERROR. */
  public void fail(String id) {
    context.run(() -> worker.hold(find(id), "ERROR"));
  }

  /** Keeps a load balancer pending until it is released. */
  public void stick(String id) {
    context.run(
        () -> worker.hold(find(id), find(id).isPending() ? find(id).status : "PENDING_UPDATE"));
  }

  /** Finishes whatever a load balancer has pending. */
  public void release(String id) {
    context.run(() -> worker.settle(find(id)));
  }

  /** Rebuilds a load balancer in place: pending for the boot time, then ACTIVE. */
  public void failover(String id) {
    context.run(
        () -> {
          if (!find(id).isPending()) {
            worker.boot(find(id), "PENDING_UPDATE");
          }
        });
  }

  /** The next creation or failover ends in ERROR. Repeated calls queue up. */
  public void failNextBoot() {
    context.run(() -> worker.nextBoots.add(Worker.Outcome.FAILS));
  }

  /** The next creation or failover stays pending until it is released. */
  public void stickNextBoot() {
    context.run(() -> worker.nextBoots.add(Worker.Outcome.STICKS));
  }

  /** The resource that the next update or deletion is about ends in ERROR. */
  public void failNextUpdate() {
    context.run(() -> worker.nextUpdates.add(Worker.Outcome.FAILS));
  }

  /** Puts a listener, pool, member or monitor in ERROR. It serves again once it is ACTIVE. */
  public void failChild(String id) {
    context.run(
        () -> {
          var child =
              Stream.of(ChildKind.values())
                  .filter(each -> store.has(each.kind, id))
                  .map(each -> store.get(each.kind, id, Caller.SERVICE))
                  .findFirst()
                  .orElseThrow(() -> new IllegalArgumentException("No child has the ID " + id));
          worker.mark(child, "ERROR");
          child.everActive = false;
        });
  }

  /**
   * The next creates and updates of that kind are accepted and end in ERROR. The API shows the new
   * values, and the data plane keeps the old ones. A member batch is one write.
   */
  public void failNextWrites(ChildKind kind, int count) {
    context.run(() -> worker.failingWrites.put(kind.kind, count));
  }

  /** Whether the data plane keeps each client of a pool on one member. */
  public boolean hasAffinity(String poolId) {
    return context.get(
        () -> {
          var pool = store.get(Kind.POOL, poolId, Caller.SERVICE);
          return pool.isOvn()
              ? affinity.isSet(pool)
              : pool.inEffect().hasNonNull("session_persistence");
        });
  }

  private Resource find(String id) {
    return store.get(Kind.BALANCER, id, Caller.SERVICE);
  }
}
