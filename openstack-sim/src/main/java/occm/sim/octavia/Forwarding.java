package occm.sim.octavia;

import java.util.List;
import occm.sim.model.Addresses;

/** Where a serving TCP listener accepts connections, from whom, and where they go. */
public record Forwarding(Target front, List<String> allowedRanges, List<Target> members) {
  public record Target(String address, int port) {}

  public boolean allows(String source) {
    return allowedRanges.isEmpty()
        || allowedRanges.stream().anyMatch(range -> Addresses.contains(range, source));
  }
}
