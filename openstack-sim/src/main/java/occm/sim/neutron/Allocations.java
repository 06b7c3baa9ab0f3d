package occm.sim.neutron;

import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.text;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.sim.model.Addresses;
import tools.jackson.databind.JsonNode;

/**
 * The addresses in use. A subnet hands them out in turn, so that, as with Neutron's random choice,
 * one that was just freed does not come straight back.
 */
final class Allocations {
  private static final long LARGEST_POOL = 1 << 20;

  private final Set<String> taken = new HashSet<>();
  private final Map<String, Long> cursors = new HashMap<>();

  boolean isFree(JsonNode subnet, String address) {
    return !taken.contains(text(subnet, "id") + address);
  }

  Optional<String> next(JsonNode subnet) {
    var pool = subnet.path("allocation_pools").path(0);
    var first = Addresses.parse(text(pool, "start"));
    long size =
        Addresses.parse(text(pool, "end"))
                .getValue()
                .subtract(first.getValue())
                .min(BigInteger.valueOf(LARGEST_POOL))
                .longValue()
            + 1;
    for (long tries = 0; tries < size; tries++) {
      long offset = (cursors.merge(text(subnet, "id"), 1L, Long::sum) - 1) % size;
      var address = first.increment(offset).toCanonicalString();
      if (isFree(subnet, address)) {
        return Optional.of(address);
      }
    }
    return Optional.empty();
  }

  void take(JsonNode port) {
    items(port, "fixed_ips").forEach(fixed -> taken.add(key(fixed)));
  }

  void release(JsonNode port) {
    items(port, "fixed_ips").forEach(fixed -> taken.remove(key(fixed)));
  }

  private static String key(JsonNode fixed) {
    return text(fixed, "subnet_id") + text(fixed, "ip_address");
  }
}
