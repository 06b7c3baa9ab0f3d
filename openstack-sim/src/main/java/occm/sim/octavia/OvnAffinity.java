package occm.sim.octavia;

import java.util.HashSet;
import java.util.Set;
import occm.sim.model.Settings;
import tools.jackson.databind.JsonNode;

/**
 * The ovn provider's {@code affinity_timeout}, which no API shows. It belongs to one protocol of a
 * load balancer, not to a pool, and is set only from a request's {@code persistence_timeout}.
 */
final class OvnAffinity {
  /** The provider gained session persistence in the release that brought this API version. */
  private static final int SINCE = 27;

  private final Set<String> balancersAndProtocols = new HashSet<>();
  private final Settings settings;

  OvnAffinity(Settings settings) {
    this.settings = settings;
  }

  boolean isSupported() {
    return settings.octaviaMinorVersion() >= SINCE;
  }

  /** Persistence without a timeout unsets it in an update. Removing the persistence leaves it. */
  void poolUpdated(Resource pool, JsonNode changes) {
    if (handles(pool, changes) && changes.hasNonNull("session_persistence")) {
      balancersAndProtocols.remove(key(pool));
      poolCreated(pool);
    }
  }

  void poolCreated(Resource pool) {
    if (handles(pool, pool.fields) && hasTimeout(pool.fields)) {
      balancersAndProtocols.add(key(pool));
    }
  }

  static boolean hasTimeout(JsonNode pool) {
    return pool.path("session_persistence").path("persistence_timeout").intValue(0) != 0;
  }

  /** The provider reads {@code admin_state_up} after it has applied the change, sent or not. */
  boolean failsAfterUpdate(Resource pool, JsonNode changes) {
    return handles(pool, changes) && !changes.has("admin_state_up");
  }

  void poolDeleted(Resource pool) {
    balancersAndProtocols.remove(key(pool));
  }

  boolean isSet(Resource pool) {
    return balancersAndProtocols.contains(key(pool));
  }

  private boolean handles(Resource pool, JsonNode changes) {
    return pool.isOvn() && isSupported() && changes.has("session_persistence");
  }

  private static String key(Resource pool) {
    return pool.balancer().id + " " + pool.get("protocol");
  }
}
