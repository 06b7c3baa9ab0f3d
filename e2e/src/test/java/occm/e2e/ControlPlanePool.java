package occm.e2e;

import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Reuses control planes between tests, and starts another only when all are in use. */
final class ControlPlanePool implements AutoCloseable {
  private final Queue<ControlPlane> idle = new ConcurrentLinkedQueue<>();

  ControlPlane take() {
    return Optional.ofNullable(idle.poll()).orElseGet(ControlPlane::start);
  }

  void giveBack(ControlPlane cluster) {
    cluster.clear();
    idle.add(cluster);
  }

  @Override
  public void close() {
    idle.forEach(ControlPlane::close);
  }
}
