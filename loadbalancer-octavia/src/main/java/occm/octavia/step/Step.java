package occm.octavia.step;

/** One change to the cloud. */
public sealed interface Step permits OctaviaStep, FloatingIpStep, GroupStep {
  /** Stands for the ID of something that an earlier step of the same plan creates. */
  String AWAITED = "";

  enum Action {
    CREATE,
    UPDATE,
    DELETE
  }

  /** What a step does to the Service's clients. */
  enum Impact {
    NONE,
    INTERRUPTS_TRAFFIC,
    CHANGES_ADDRESS
  }

  Action action();

  /** The kind of resource, as the metrics name it. */
  String resource();

  /** A phrase such as "create listener TCP 443". */
  String describe();

  default Impact impact() {
    return Impact.NONE;
  }

  /** Whether a change of Nodes alone can call for it. */
  default boolean followsNodes() {
    return false;
  }

  /** Whether every earlier step must have finished first. */
  default boolean comesLast() {
    return false;
  }
}
