package occm.sim.octavia;

import java.util.List;

/** Where a serving TCP listener accepts connections, from whom, and where they go. */
public record Forwarding(Target front, List<String> allowedRanges, List<Target> members) {
  public record Target(String address, int port) {}
}
