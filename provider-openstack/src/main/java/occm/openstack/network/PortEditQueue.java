package occm.openstack.network;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import occm.core.problem.ProblemException;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.ServiceType;
import org.jspecify.annotations.Nullable;

/** The queued edits of one port. The thread that writes next sends them all in one request. */
final class PortEditQueue {
  /** One caller's changes, and what became of them. */
  final class Edit {
    private final Port seen;
    private final List<PortChange> changes;
    private boolean settled;
    private Optional<ProblemException> failure = Optional.empty();

    private Edit(Port seen, List<PortChange> changes) {
      this.seen = seen;
      this.changes = changes;
    }

    String portId() {
      return seen.id();
    }

    /** Once it has succeeded: the port as last seen, or nothing if it has gone. */
    Optional<Port> outcome() {
      return gone ? Optional.empty() : Optional.ofNullable(latest);
    }

    /**
     * Writes the queued edits, unless another thread is writing to the port. Returns the failure,
     * if one is known yet.
     */
    Optional<ProblemException> settleUnlessBusy() {
      if (!writing.tryLock()) {
        return Optional.empty();
      }
      try {
        return await();
      } finally {
        writing.unlock();
      }
    }

    /** Fails the edit without a write, unless another thread has already written it. */
    void giveUp(ProblemException cause) {
      writing.lock();
      try {
        if (!settled) {
          waiting.remove(this);
          failure = Optional.of(cause);
          settled = true;
        }
      } finally {
        writing.unlock();
      }
    }

    /** Returns the failure, if any. */
    Optional<ProblemException> await() {
      writing.lock();
      try {
        settle(this);
        return failure;
      } finally {
        writing.unlock();
      }
    }
  }

  private final OpenStack cloud;
  private final ReentrantLock writing = new ReentrantLock();
  private final Queue<Edit> waiting = new ConcurrentLinkedQueue<>();
  private final Semaphore writers;
  private volatile @Nullable Port latest;
  private volatile boolean gone;

  /** Takes one of {@code writers} for each write. */
  PortEditQueue(OpenStack cloud, Semaphore writers) {
    this.cloud = cloud;
    this.writers = writers;
  }

  Edit enqueue(Port seen, List<PortChange> changes) {
    var edit = new Edit(seen, changes);
    waiting.add(edit);
    return edit;
  }

  private void settle(Edit own) {
    if (own.settled) {
      return;
    }
    // Wait for a permit before collecting the edits, so that those which arrive meanwhile join this
    // write.
    writers.acquireUninterruptibly();
    try {
      writeWaiting(own);
    } finally {
      writers.release();
    }
  }

  private void writeWaiting(Edit own) {
    var merged = new LinkedHashSet<Edit>();
    for (var edit = waiting.poll(); edit != null; edit = waiting.poll()) {
      merged.add(edit);
    }
    merged.add(own);
    try {
      write(merged);
      merged.forEach(edit -> edit.settled = true);
    } catch (ProblemException failure) {
      if (merged.size() > 1) {
        // Another caller's edit may be at fault, as when its group was deleted, so retry each edit
        // alone.
        writeWaiting(own);
      } else {
        own.failure = Optional.of(failure);
        own.settled = true;
      }
    }
  }

  private void write(Collection<Edit> edits) {
    var changes = edits.stream().flatMap(edit -> edit.changes.stream()).toList();
    var port =
        Stream.concat(Stream.ofNullable(latest), edits.stream().map(edit -> edit.seen))
            .reduce(Port::orIfLater)
            .orElseThrow();
    latest = port;
    // Without a revision nothing guards the write, so it must start from a fresh read.
    var current = port.revisionNumber().isPresent() ? Optional.of(port) : reread(port);
    for (int attempt = 1; current.isPresent(); attempt++) {
      var body = PortUpdate.of(current.get(), changes);
      if (body.isEmpty()) {
        return;
      }
      var call = Call.put("port_update", "ports", port.id()).sending("port", body);
      try {
        latest =
            cloud
                .api(ServiceType.NETWORK)
                .send(Revisions.guard(call, current.get().revisionNumber()), "port", Port.class);
        return;
      } catch (OpenStackException failure) {
        boolean outdated = Revisions.wasOutdated(failure);
        if (!outdated && failure.outcome() != OpenStackException.Outcome.GONE) {
          throw failure;
        }
        // Not-found may mean the port, which then needs no write, or a security group in the body.
        // Read the port to tell.
        current = reread(port);
        boolean bodyStands =
            !outdated
                && current.map(fresh -> PortUpdate.of(fresh, changes)).equals(Optional.of(body));
        if (bodyStands || attempt == Revisions.ATTEMPTS) {
          throw failure;
        }
      }
    }
  }

  private Optional<Port> reread(Port port) {
    var fresh = new Ports(cloud).find(port.id());
    latest = fresh.orElse(port);
    gone = fresh.isEmpty();
    return fresh;
  }
}
