package occm.octavia.reconcile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.octavia.model.Observed;
import occm.octavia.model.ObservedPool;
import occm.octavia.model.Step;
import occm.octavia.plan.NextWrite;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Pool;

/**
 * The pools that an owner's last write left alone, with their monitors. Octavia takes one write at
 * a time, so reading every pool again after each would cost the square of the ports.
 *
 * @param round the drift check with which this ends
 * @param monitors by the whole pool as it was listed, so that one that has changed is not found
 */
record UntouchedPools(int round, Map<Pool, Optional<Monitor>> monitors) {
  static final UntouchedPools NONE = new UntouchedPools(0, Map.of());

  static UntouchedPools by(List<Step> done, Observed before, int round) {
    var monitors = new HashMap<Pool, Optional<Monitor>>();
    for (var parent : before.loadBalancers()) {
      var touched =
          done.stream().flatMap(step -> NextWrite.poolsOf(step, parent).stream()).toList();
      parent.pools().stream()
          .filter(ObservedPool::isComplete)
          .filter(pool -> !touched.contains(pool.pool().id()))
          .forEach(pool -> monitors.put(pool.pool(), pool.monitor()));
    }
    return new UntouchedPools(round, monitors);
  }
}
