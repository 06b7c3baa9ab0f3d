package occm.octavia.faults.check;

import static occm.octavia.faults.check.Violation.Rule.NOTHING_LEFT_OVER;
import static occm.octavia.faults.check.Violation.require;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Tracks the VIP ports that Octavia leaves behind when it refuses a create. The controller must
 * delete each, unless a fault kept it from saving the port's ID on the Service.
 */
public final class AbandonedPorts {
  /** By ID, the name of the load balancer whose create left the port. */
  private final Map<String, String> names = new HashMap<>();

  private final Set<String> saved = new HashSet<>();
  private final Set<String> forgotten = new HashSet<>();

  /** Whether the controller may have missed a refusal, or the list of ports that follows it. */
  public boolean answersMayBeLost;

  /** A load balancer has at most one such port at a time. */
  public void createRefused(String name, CloudState before, CloudState after) {
    var known = before.ports().stream().map(Item::id).toList();
    for (var port : after.ports()) {
      if (!known.contains(port.id())) {
        require(
            known.stream().noneMatch(id -> name.equals(names.get(id)) && !isExcused(id)),
            NOTHING_LEFT_OVER,
            "a create of %s abandoned a second VIP port",
            name);
        names.put(port.id(), name);
      }
    }
  }

  public void annotationsStored(Map<String, String> annotations) {
    var text = annotations.getOrDefault(DesiredService.PREFIX + "abandoned-ports", "");
    names.keySet().stream().filter(text::contains).forEach(saved::add);
  }

  public void annotationsStripped() {
    forgotten.addAll(saved);
  }

  public void processStopped() {
    names.keySet().stream().filter(id -> !saved.contains(id)).forEach(forgotten::add);
  }

  boolean isExcused(String id) {
    return forgotten.contains(id) || (answersMayBeLost && !saved.contains(id));
  }
}
