package occm.e2e.benchmark;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import occm.e2e.cloud.CloudProxy.Relayed;
import tools.jackson.databind.json.JsonMapper;

/**
 * The calls that a controller has made in this phase, and the members that it last gave each pool.
 */
final class CallCounts {
  private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}[-\\p{XDigit}]{24,28}");

  private final Map<String, Long> byKind = new TreeMap<>();
  private final Map<String, Set<String>> addressesByPool = new HashMap<>();
  // Every load balancer is created with the same Nodes.
  private Set<String> createdWith = Set.of();
  private long calls;
  private long writes;

  void add(Relayed call) {
    calls++;
    writes += call.isWrite() ? 1 : 0;
    byKind.merge(call.method() + " " + ID.matcher(call.path()).replaceAll("*"), 1L, Long::sum);
    if (call.status() / 100 != 2) {
      return;
    }
    if (call.method().equals("POST") && call.path().endsWith("/loadbalancers")) {
      createdWith = addressesIn(call);
    } else if (call.method().equals("PUT") && call.path().endsWith("/members")) {
      var addresses = addressesIn(call);
      if (call.query().contains("additive_only=true")) {
        addresses.addAll(addressesByPool.getOrDefault(call.path(), createdWith));
      }
      addressesByPool.put(call.path(), addresses);
    }
  }

  void beginPhase() {
    calls = 0;
    writes = 0;
    byKind.clear();
  }

  long calls() {
    return calls;
  }

  long writes() {
    return writes;
  }

  Map<String, Long> byKind() {
    return byKind;
  }

  long poolsWithExactly(List<String> addresses) {
    return addressesByPool.values().stream().filter(Set.copyOf(addresses)::equals).count();
  }

  private static Set<String> addressesIn(Relayed call) {
    return JsonMapper.shared().readTree(call.body()).findValuesAsString("address").stream()
        .map(String::intern)
        .collect(Collectors.toCollection(HashSet::new));
  }
}
