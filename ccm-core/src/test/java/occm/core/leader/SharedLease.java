package occm.core.leader;

import java.util.Optional;
import occm.core.model.ObjectRef;

/** A Lease in memory, with a lock for each candidate. */
final class SharedLease {
  private LeaseRecord claim;
  private int version;

  Optional<LeaseRecord> claim() {
    return Optional.ofNullable(claim);
  }

  void set(LeaseRecord next) {
    claim = next;
    version++;
  }

  final class Lock implements LeaseLock {
    private int seen = -1;
    Runnable beforeRequest = () -> {};
    Runnable beforeAnswer = () -> {};

    @Override
    public ObjectRef ref() {
      return new ObjectRef("coordination.k8s.io/v1", "Lease", "kube-system", "test", "");
    }

    @Override
    public Optional<LeaseRecord> read() {
      beforeRequest.run();
      var found = claim();
      int at = version;
      beforeAnswer.run();
      seen = at;
      return found;
    }

    @Override
    public boolean write(LeaseRecord next) {
      beforeRequest.run();
      if (seen != version) {
        return false;
      }
      set(next);
      int at = version;
      beforeAnswer.run();
      seen = at;
      return true;
    }
  }
}
