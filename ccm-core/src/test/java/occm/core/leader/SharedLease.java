package occm.core.leader;

import java.util.Optional;
import occm.core.model.ObjectRef;

/** A Lease in memory, with a lock for each candidate. */
final class SharedLease {
  private Claim claim;
  private int version;

  Optional<Claim> claim() {
    return Optional.ofNullable(claim);
  }

  void set(Claim next) {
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
    public Optional<Claim> read() {
      beforeRequest.run();
      var found = claim();
      int at = version;
      beforeAnswer.run();
      seen = at;
      return found;
    }

    @Override
    public boolean write(Claim next) {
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
