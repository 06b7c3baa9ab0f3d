package occm.octavia.plan;

import java.util.Map;
import java.util.Optional;
import occm.core.problem.Problem;

/**
 * What the controller remembers of earlier reconciles. A restart loses it, which only makes waits
 * start again.
 *
 * @param missingForLong whether the load balancer has been gone for two drift checks
 * @param wasServed whether a load balancer has been seen serving the owner
 * @param portsAbandonedForLong whether the ports in {@code abandoned-ports} were noted long enough
 *     ago that no create can still be under way
 * @param childrenPendingForLong whether children have been pending for longer than a provider takes
 * @param lastRefusal why the last create of a load balancer failed
 * @param repairs by the label of a child that was found in ERROR
 */
public record History(
    boolean missingForLong,
    boolean wasServed,
    boolean portsAbandonedForLong,
    boolean childrenPendingForLong,
    Optional<Problem> lastRefusal,
    Map<String, Repair> repairs) {
  public static final History NONE =
      new History(false, false, false, false, Optional.empty(), Map.of());

  /** How often a child's repair has been tried, and whether the next try is {@code due}. */
  public record Repair(int attempts, boolean due) {}

  Repair repairOf(String label) {
    return repairs.getOrDefault(label, new Repair(0, true));
  }
}
