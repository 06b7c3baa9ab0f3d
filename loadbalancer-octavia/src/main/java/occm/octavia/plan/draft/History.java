package occm.octavia.plan.draft;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import occm.core.problem.Problem;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.Step;

/**
 * What the controller remembers of earlier reconciles. Losing the history in a restart only makes
 * waits start again.
 *
 * @param missingForLong whether the load balancer has been gone for two drift checks
 * @param wasServed whether a load balancer has been seen serving the owner
 * @param portsAbandonedForLong whether the ports in {@code abandoned-ports} were noted long enough
 *     ago that no create can still be under way
 * @param childrenPendingForLong whether children have been pending for longer than a provider takes
 * @param lastRefusal why the last create of a load balancer failed
 * @param invalidCreate the create that Octavia called invalid within the last hour
 * @param knownForLong whether the Services that were applied with the owner have had time to appear
 * @param repairs by the label of a child that was found in ERROR
 * @param probingFor how long the last monitor or load balancer that this process made has been at
 *     work
 * @param waitedFor how long ago a plan first began the wait of this name
 */
public record History(
    boolean missingForLong,
    boolean wasServed,
    boolean portsAbandonedForLong,
    boolean childrenPendingForLong,
    Optional<Problem> lastRefusal,
    Optional<Action> invalidCreate,
    boolean knownForLong,
    Map<String, Repair> repairs,
    Turns turns,
    Optional<Duration> probingFor,
    Function<String, Duration> waitedFor) {
  public static final History NONE =
      new History(
          false,
          false,
          false,
          false,
          Optional.empty(),
          Optional.empty(),
          true,
          Map.of(),
          Turns.NONE,
          Optional.empty(),
          _ -> Duration.ofDays(1));

  /**
   * The writes since the owner last had nothing to do.
   *
   * @param membersKeepChanging whether the members have changed since the first of those writes
   * @param poolsWritten the IDs of the pools whose members were written, the latest last
   */
  public record Turns(
      boolean membersKeepChanging, List<String> poolsWritten, boolean membersWereLast) {
    static final Turns NONE = new Turns(false, List.of(), false);
  }

  /** How often a child's repair has been tried, and whether the next try is {@code due}. */
  public record Repair(int attempts, boolean due) {}

  /** Present if these steps would send the invalid create again. */
  public Optional<Problem> refusalOf(List<Step> steps) {
    var more = " The request is sent again after a change, or in an hour.";
    return lastRefusal
        .filter(
            _ -> steps.stream().anyMatch(step -> invalidCreate.equals(Optional.of(step.action()))))
        .map(last -> last.reworded(last.cause(), (last.fix() + more).strip()));
  }

  public Repair repairOf(String label) {
    return repairs.getOrDefault(label, new Repair(0, true));
  }
}
