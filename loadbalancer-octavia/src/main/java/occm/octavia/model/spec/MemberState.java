package occm.octavia.model.spec;

/**
 * How fit a Node or a pod is to take new connections, the fittest first. Only the fittest in a pool
 * get any.
 */
public enum MemberState {
  SERVING,
  /** A Node that is cordoned or about to be removed, or a pod that terminates and still answers. */
  DRAINING,
  /** A pod that terminates and fails its readiness probe. It may still have connections. */
  STOPPING
}
