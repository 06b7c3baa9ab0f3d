package occm.e2e.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import occm.e2e.cloud.CloudProxy.Relayed;
import tools.jackson.databind.json.JsonMapper;

/**
 * The calls that a controller has made in this phase, and the members that it last gave each pool.
 */
final class CallCounts {
  private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}[-\\p{XDigit}]{24,28}");

  private final Map<String, Long> byKind = new TreeMap<>();
  private final Map<String, String> addressesByPool = new HashMap<>();
  private long calls;
  private long writes;

  void add(Relayed call) {
    calls++;
    writes += call.isWrite() ? 1 : 0;
    byKind.merge(call.method() + " " + ID.matcher(call.path()).replaceAll("*"), 1L, Long::sum);
    if (call.method().equals("PUT")
        && call.path().endsWith("/members")
        && call.status() / 100 == 2) {
      addressesByPool.put(
          call.path(),
          key(JsonMapper.shared().readTree(call.body()).findValuesAsString("address")));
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
    return addressesByPool.values().stream().filter(key(addresses)::equals).count();
  }

  private static String key(List<String> addresses) {
    return addresses.stream().sorted().collect(joining(","));
  }
}
