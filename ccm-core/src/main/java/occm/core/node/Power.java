package occm.core.node;

/** Whether a server is shut down. */
public enum Power {
  ON,
  /** It is listed as shut down, but its host has not confirmed that, or it is being started. */
  OFF_UNCONFIRMED,
  /** Its host has reported it as powered off, or it has no host, and no task is under way. */
  OFF
}
