package occm.core.node;

/** Whether a server is shut down. */
public enum Power {
  ON,
  OFF
}
