package occm.sim.octavia;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import occm.sim.rest.ApiError;
import occm.sim.rest.Json;

/**
 * Takes load balancers and their children from a pending status to a settled one, as time passes.
 */
final class Worker {
  enum Outcome {
    SUCCEEDS,
    FAILS,
    STICKS
  }

  final Deque<Outcome> nextBoots = new ArrayDeque<>();
  final Deque<Outcome> nextUpdates = new ArrayDeque<>();

  /** How many of the coming creates and updates of each kind end in ERROR. */
  final Map<Kind, Integer> failingWrites = new EnumMap<>(Kind.class);

  private final Map<String, Object> jobByBalancer = new HashMap<>();
  private final Store store;
  private final Vips vips;
  private final ListenerCertificates certificates;

  Worker(Store store, Vips vips, ListenerCertificates certificates) {
    this.store = store;
    this.vips = vips;
    this.certificates = certificates;
  }

  /** Everything in a tree is immutable unless its load balancer is ACTIVE. */
  static void requireMutable(Resource resource) {
    requireActive(resource.balancer());
  }

  /** Members and the monitor also need their pool to be ACTIVE. No other child's status counts. */
  static void requireMutableContents(Resource pool) {
    requireActive(pool);
    requireMutable(pool);
  }

  private static void requireActive(Resource resource) {
    if (!resource.status.equals("ACTIVE")) {
      throw new ApiError(
          409, resource.kind.title + " " + resource.id + " is immutable and cannot be updated.");
    }
  }

  /** Creates or fails over a load balancer. */
  void boot(Resource balancer, String status) {
    var settings = store.context.settings();
    boolean withoutChildren = status.equals("PENDING_CREATE") && settings.childrenStayPending();
    mark(balancer, status);
    var outcome = Objects.requireNonNullElse(nextBoots.poll(), Outcome.SUCCEEDS);
    start(
        balancer,
        settings.bootTime(),
        () -> {
          switch (outcome) {
            case SUCCEEDS -> {
              provision(balancer);
              if (balancer.isOvn()) {
                var children = balancer.tree().toList();
                store.context.after(
                    settings.ovnChildCreateTime(),
                    () ->
                        children.stream()
                            .filter(child -> child.status.equals("PENDING_CREATE"))
                            .forEach(this::provision));
              } else if (!withoutChildren) {
                balancer.tree().forEach(this::provision);
              }
            }
            case FAILS -> mark(balancer, "ERROR");
            case STICKS -> {}
          }
        });
  }

  /** Marks a resource as pending, and with it all that it belongs to. */
  void submit(Resource resource, String status) {
    submit(resource, status, () -> {});
  }

  /** Runs {@code then} once the write has succeeded. */
  void submit(Resource resource, String status, Runnable then) {
    mark(resource, status);
    boolean deleting = status.equals("PENDING_DELETE");
    // HAProxy's driver loads a listener's certificates to remove their files.
    var outcome =
        deleting && resource.kind == Kind.LISTENER && certificates.isMissing(resource)
            ? Outcome.FAILS
            : outcome(resource.balancer(), resource.kind, status);
    process(
        resource,
        outcome,
        () -> mark(resource, "ERROR"),
        () -> {
          finish(resource);
          if (!deleting) {
            sendUnsentChildren(resource);
          }
          then.run();
        });
  }

  /** Works on members that a batch update has already marked as pending. */
  void submitBatch(Resource pool, List<Resource> written, List<Resource> deleted) {
    boolean deletesLater = pool.isOvn() && !written.isEmpty();
    boolean adds = written.stream().anyMatch(member -> member.status.equals("PENDING_CREATE"));
    Runnable delete = () -> deleted.forEach(store::remove);
    mark(pool, "PENDING_UPDATE");
    process(
        pool,
        outcome(pool.balancer(), Kind.MEMBER, "PENDING_UPDATE"),
        () -> {
          delete.run();
          written.forEach(member -> mark(member, "ERROR"));
          mark(pool, "ACTIVE");
        },
        () -> {
          written.forEach(this::provision);
          provision(pool);
          sendUnsentChildren(pool);
          activateOvnTree(pool.balancer());
          if (pool.isOvn() && adds) {
            // Having added a member, ovn reports all that it still has as ACTIVE.
            deleted.forEach(member -> mark(member, "ACTIVE"));
          }
          // ovn reports the load balancer as ACTIVE after each member, and deletes last.
          store.context.after(
              deletesLater ? store.context.settings().ovnMemberDeleteTime() : Duration.ZERO,
              delete);
        });
  }

  /** Holds a load balancer in a status until something else is submitted or it is settled. */
  void hold(Resource balancer, String status) {
    jobByBalancer.remove(balancer.id);
    mark(balancer, status);
  }

  /** Finishes everything that is pending in a tree. */
  void settle(Resource resource) {
    if (!resource.status.equals("PENDING_DELETE")) {
      resource.children().forEach(this::settle);
    }
    if (resource.isPending()) {
      finish(resource);
    }
  }

  private Outcome outcome(Resource balancer, Kind kind, String status) {
    if (certificates.stopWorker(balancer, kind, status)) {
      return Outcome.STICKS;
    }
    if (!status.equals("PENDING_DELETE") && failingWrites.getOrDefault(kind, 0) > 0) {
      failingWrites.merge(kind, -1, Integer::sum);
      return Outcome.FAILS;
    }
    return Objects.requireNonNullElse(nextUpdates.poll(), Outcome.SUCCEEDS);
  }

  /** Whatever a resource belongs to is pending meanwhile, and ACTIVE afterwards even on failure. */
  private void process(Resource resource, Outcome outcome, Runnable fail, Runnable succeed) {
    var owners = resource.owners();
    owners.forEach(owner -> mark(owner, "PENDING_UPDATE"));
    start(
        resource.balancer(),
        store.context.settings().updateTime(),
        () -> {
          switch (outcome) {
            case SUCCEEDS -> {
              owners.forEach(this::provisionExceptRanges);
              succeed.run();
            }
            case FAILS -> {
              owners.forEach(owner -> mark(owner, "ACTIVE"));
              fail.run();
            }
            case STICKS -> {}
          }
        });
  }

  private void start(Resource balancer, Duration time, Runnable work) {
    var job = new Object();
    jobByBalancer.put(balancer.id, job);
    store.context.after(
        time,
        () -> {
          if (jobByBalancer.remove(balancer.id, job)) {
            work.run();
          }
        });
  }

  private void finish(Resource resource) {
    if (resource.status.equals("PENDING_DELETE")) {
      store.remove(resource);
      if (resource.kind == Kind.BALANCER) {
        vips.release(resource);
      }
    } else {
      provision(resource);
    }
    if (resource.kind == Kind.MEMBER) {
      activateOvnTree(resource.balancer());
    }
  }

  private void provision(Resource resource) {
    mark(resource, "ACTIVE");
    resource.everActive = true;
    resource.outdated = null;
  }

  /** Only a write to the listener itself updates the security group that holds its ranges. */
  private void provisionExceptRanges(Resource resource) {
    var ranges = resource.inEffect().path("allowed_cidrs");
    provision(resource);
    if (!ranges.equals(resource.fields.path("allowed_cidrs"))) {
      resource.outdated = Json.shallowCopy(resource.fields).set("allowed_cidrs", ranges);
    }
  }

  /** A write to any child sends the amphora the whole configuration, whatever the statuses say. */
  private static void sendUnsentChildren(Resource written) {
    if (written.kind != Kind.BALANCER) {
      written
          .balancer()
          .tree()
          .filter(child -> child.status.equals("PENDING_CREATE"))
          .forEach(child -> child.everActive = true);
    }
  }

  /** After work on a member, ovn reports every listener and pool as ACTIVE. */
  private void activateOvnTree(Resource balancer) {
    if (balancer.isOvn()) {
      balancer.children().forEach(this::provision);
    }
  }

  void mark(Resource resource, String status) {
    if (!resource.status.equals(status)) {
      resource.status = status;
      resource.updatedAt = store.timestamp();
    }
  }
}
