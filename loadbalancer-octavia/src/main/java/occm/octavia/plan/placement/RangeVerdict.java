package occm.octavia.plan.placement;

import java.util.Optional;
import java.util.Set;
import occm.core.problem.Problem;

/**
 * Whether an owner's source ranges hold, and whether its ports undo other Services' ranges.
 *
 * @param unenforced present if a refused source would get in
 * @param withheld the Nodes and pods that would let in a source which no member lets in yet
 * @param opensAnother present if the owner's ports would let a refused source into another Service
 * @param closedNodes the Nodes where that would happen, which get no members
 * @param blocks whether leaving those Nodes out is not enough, so that nothing may change
 * @param sharesNodePorts whether the verdict depends on other Services' groups on the Nodes
 */
public record RangeVerdict(
    Optional<Problem> unenforced,
    Set<MemberTarget> withheld,
    Optional<Problem> opensAnother,
    Set<String> closedNodes,
    boolean blocks,
    boolean sharesNodePorts) {
  static final RangeVerdict ENFORCED =
      new RangeVerdict(Optional.empty(), Set.of(), Optional.empty(), Set.of(), false, false);

  public boolean isClean() {
    return unenforced.isEmpty() && opensAnother.isEmpty();
  }
}
