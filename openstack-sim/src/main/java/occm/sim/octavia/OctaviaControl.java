package occm.sim.octavia;

import static occm.sim.rest.Json.object;

import occm.sim.model.World;
import occm.sim.rest.Caller;

/** What befalls load balancers behind the API's back. Thread-safe. */
public final class OctaviaControl {
  private final World world;
  private final Store store;
  private final Worker worker;
  private final Balancers balancers;

  OctaviaControl(Store store, Worker worker, Balancers balancers) {
    this.world = store.world;
    this.store = store;
    this.worker = worker;
    this.balancers = balancers;
  }

  /** Returns the new flavor's ID. */
  public String addFlavor(String name) {
    return world.get(
        () -> {
          var id = world.newId();
          balancers.flavors.put(id, object("id", id, "name", name, "enabled", true));
          return id;
        });
  }

  public void addZone(String name) {
    world.run(() -> balancers.zones.put(name, object("name", name, "enabled", true)));
  }

  /** Puts a load balancer in ERROR. */
  public void fail(String id) {
    world.run(() -> worker.hold(find(id), "ERROR"));
  }

  /** Keeps a load balancer pending until it is released. */
  public void stick(String id) {
    world.run(
        () -> worker.hold(find(id), find(id).isPending() ? find(id).status : "PENDING_UPDATE"));
  }

  /** Finishes whatever a load balancer has pending. */
  public void release(String id) {
    world.run(() -> worker.settle(find(id)));
  }

  /** Rebuilds a load balancer in place: pending for the boot time, then ACTIVE. */
  public void failover(String id) {
    world.run(
        () -> {
          if (!find(id).isPending()) {
            worker.boot(find(id), "PENDING_UPDATE");
          }
        });
  }

  /** The next creation or failover ends in ERROR. Repeated calls queue up. */
  public void failNextBoot() {
    world.run(() -> worker.nextBoots.add(Worker.Outcome.FAILS));
  }

  /** The next creation or failover stays pending until it is released. */
  public void stickNextBoot() {
    world.run(() -> worker.nextBoots.add(Worker.Outcome.STICKS));
  }

  /** The resource that the next update or deletion is about ends in ERROR. */
  public void failNextUpdate() {
    world.run(() -> worker.nextUpdates.add(Worker.Outcome.FAILS));
  }

  private Resource find(String id) {
    return store.get(Kind.BALANCER, id, Caller.SERVICE);
  }
}
