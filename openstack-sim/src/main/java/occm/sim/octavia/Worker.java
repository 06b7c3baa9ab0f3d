package occm.sim.octavia;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import occm.sim.rest.ApiError;

/** Takes load balancers from a pending status to a settled one, as time passes. */
final class Worker {
  enum Outcome {
    SUCCEEDS,
    FAILS,
    STICKS
  }

  final Deque<Outcome> nextBoots = new ArrayDeque<>();
  final Deque<Outcome> nextUpdates = new ArrayDeque<>();
  private final Map<String, Object> jobByBalancer = new HashMap<>();
  private final Store store;
  private final Vips vips;

  Worker(Store store, Vips vips) {
    this.store = store;
    this.vips = vips;
  }

  /** Everything in a tree is immutable unless its load balancer is ACTIVE. */
  static void requireMutable(Resource resource) {
    var balancer = resource.balancer();
    if (!balancer.status.equals("ACTIVE")) {
      throw new ApiError(
          409, "Load Balancer " + balancer.id + " is immutable and cannot be updated.");
    }
  }

  void boot(Resource balancer, String status) {
    mark(balancer, status);
    start(balancer, store.context.settings().bootTime(), nextBoots, () -> mark(balancer, "ERROR"));
  }

  /** Marks a resource as pending, and with it all that it belongs to. */
  void submit(Resource resource, String status) {
    var balancer = resource.balancer();
    mark(balancer, "PENDING_UPDATE");
    mark(resource.parent(), "PENDING_UPDATE");
    (resource.kind == Kind.POOL ? resource : resource.parent())
        .listeners()
        .forEach(listener -> mark(listener, "PENDING_UPDATE"));
    mark(resource, status);
    start(
        balancer,
        store.context.settings().updateTime(),
        nextUpdates,
        () -> {
          mark(resource, "ERROR");
          settle(balancer);
        });
  }

  /** Holds a load balancer in a status until something else is submitted or it is settled. */
  void hold(Resource balancer, String status) {
    jobByBalancer.remove(balancer.id);
    mark(balancer, status);
  }

  private void start(Resource balancer, Duration time, Deque<Outcome> planned, Runnable fail) {
    var outcome = planned.isEmpty() ? Outcome.SUCCEEDS : planned.remove();
    var job = new Object();
    jobByBalancer.put(balancer.id, job);
    store.context.after(
        time,
        () -> {
          if (jobByBalancer.remove(balancer.id, job)) {
            switch (outcome) {
              case SUCCEEDS -> settle(balancer);
              case FAILS -> fail.run();
              case STICKS -> {}
            }
          }
        });
  }

  void settle(Resource resource) {
    if (resource.status.equals("PENDING_DELETE")) {
      store.remove(resource);
      if (resource.kind == Kind.BALANCER) {
        vips.release(resource);
      }
      return;
    }
    resource.children().forEach(this::settle);
    if (resource.isPending()) {
      mark(resource, "ACTIVE");
      resource.everActive = true;
    }
  }

  private void mark(Resource resource, String status) {
    if (!resource.status.equals(status)) {
      resource.status = status;
      resource.updatedAt = store.timestamp();
    }
  }
}
