package occm.core.safety;

/** The brake for the whole cluster. */
public enum Mode {
  /** Everything is reconciled. */
  REPAIR,
  /** Edits in Kubernetes are applied; drift in the cloud is only reported. */
  REPORT,
  /** No cloud write, and no Node deleted. */
  PAUSED
}
