package occm.sim.octavia;

import static occm.sim.rest.Json.object;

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
  private final LoadBalancers balancers;

  OctaviaControl(Store store, Worker worker, LoadBalancers balancers) {
    this.context = store.context;
    this.store = store;
    this.worker = worker;
    this.balancers = balancers;
  }

  /** Returns the new flavor's ID. */
  public String addFlavor(String name) {
    return context.get(
        () -> {
          var id = context.newId();
          balancers.flavors.put(id, object("id", id, "name", name, "enabled", true));
          return id;
        });
  }

  public void addZone(String name) {
    context.run(() -> balancers.zones.put(name, object("name", name, "enabled", true)));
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

  private Resource find(String id) {
    return store.get(Kind.BALANCER, id, Caller.SERVICE);
  }
}
