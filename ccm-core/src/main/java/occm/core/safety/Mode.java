package occm.core.safety;

/** What the controller may change. The constants are in order of increasing strictness. */
public enum Mode {
  /** Everything is reconciled. */
  REPAIR,
  /** Edits in Kubernetes are applied; drift in the cloud is only reported. */
  REPORT,
  /** No cloud write, and no Node deleted. */
  PAUSED
}
