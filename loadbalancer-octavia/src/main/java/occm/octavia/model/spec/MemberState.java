package occm.octavia.model.spec;

/** Fitness for new connections, best first. Only a pool's fittest members get any. */
public enum MemberState {
  SERVING,
  /** A Node that is cordoned or about to be removed, or a terminating pod that still answers. */
  DRAINING,
  /** A Node whose server is stopped or gone. */
  DOWN,
  /** A terminating pod that fails its readiness probe but may still have connections. */
  STOPPING
}
