package occm.e2e.benchmark.connections;

/** A row of the table. Rows of one stage run at once, each on its own Service. */
public enum Change {
  NODE("A Node is cordoned, its server deleted, and another joins", Stage.NODES, Target.WEB),
  RECREATE("`recreate` of a public Service", Stage.REBUILDS, Target.WEB),
  SLOW_RECREATE("`recreate`, when each write takes 30 s", Stage.SLOW, Target.WEB),
  ROLLOUT("A rollout of pod members", Stage.EDITS, Target.PODS),
  SLOW_ROLLOUT("A rollout, when each write takes 30 s", Stage.SLOW, Target.PODS),
  LOCAL("`Local`, with a pod on one of three Nodes", Stage.EDITS, Target.LOCAL),
  PROTOCOL("A port changes from TCP to HTTP", Stage.EDITS, Target.EDITED),
  PROTOCOL_RECREATE(
      "A port changes from TCP to HTTP, with `recreate`", Stage.REBUILDS, Target.REBUILT);

  /**
   * In the order in which they run. A new Node joins every Service, so a fault there would count in
   * any later row.
   */
  enum Stage {
    EDITS,
    REBUILDS,
    SLOW,
    NODES
  }

  /** The Service that a row calls. */
  enum Target {
    WEB,
    PODS,
    LOCAL,
    EDITED,
    REBUILT
  }

  final String title;
  final Stage stage;
  final Target target;

  Change(String title, Stage stage, Target target) {
    this.title = title;
    this.stage = stage;
    this.target = target;
  }

  /** Upstream has neither {@code recreate} nor pod members. */
  boolean upstreamCan() {
    return switch (this) {
      case NODE, LOCAL, PROTOCOL -> true;
      case RECREATE, SLOW_RECREATE, ROLLOUT, SLOW_ROLLOUT, PROTOCOL_RECREATE -> false;
    };
  }
}
