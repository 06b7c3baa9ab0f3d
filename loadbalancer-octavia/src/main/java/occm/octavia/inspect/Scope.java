package occm.octavia.inspect;

import java.util.function.Supplier;
import occm.core.model.ClusterView;

/** Whose resources are sought, and whether its Services still count. */
public sealed interface Scope {
  /**
   * A cluster whose API server answers.
   *
   * @param list reads the Nodes and Services afresh and whole, or throws
   * @param tearingDown whether its Services want nothing any more, and only say what is theirs
   */
  record Live(Supplier<ClusterView> list, boolean tearingDown) implements Scope {}

  /** A cluster of which only the tag is left. */
  record Departed(String clusterId) implements Scope {}
}
