package occm.sim.octavia;

/** The kinds of resource under a load balancer. */
public enum ChildKind {
  LISTENER(Kind.LISTENER),
  POOL(Kind.POOL),
  MEMBER(Kind.MEMBER),
  MONITOR(Kind.MONITOR);

  final Kind kind;

  ChildKind(Kind kind) {
    this.kind = kind;
  }
}
