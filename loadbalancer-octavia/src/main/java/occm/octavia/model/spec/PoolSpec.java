package occm.octavia.model.spec;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The pool behind one listener. Its protocol is in the listener's {@link Handling}.
 *
 * @param sticky whether a client keeps its member
 * @param memberPort the node port; 0 if there is none, which gives a new pool of Nodes no member
 * @param onlyOn the names of the pool's Nodes, if only some of the owner's Nodes
 * @param pods present if the members are pods, and not Nodes
 * @param unselectedPods the Service's pods, if the spec may choose no member at all, or only the
 *     pods can show which Nodes serve
 * @param tags the tags that annotations ask for
 */
public record PoolSpec(
    String name,
    Algorithm algorithm,
    boolean sticky,
    int memberPort,
    Optional<Set<String>> onlyOn,
    Optional<List<Pod>> pods,
    List<Pod> unselectedPods,
    List<String> tags,
    Optional<MonitorSpec> monitor) {

  /** Unless {@code annotated}, the algorithm is cloud.conf's, meant for cloud.conf's provider. */
  public record Algorithm(String name, boolean annotated) {}

  public PoolSpec with(Algorithm other) {
    return new PoolSpec(
        name, other, sticky, memberPort, onlyOn, pods, unselectedPods, tags, monitor);
  }

  public PoolSpec withoutMonitor() {
    return new PoolSpec(
        name, algorithm, sticky, memberPort, onlyOn, pods, unselectedPods, tags, Optional.empty());
  }

  public PoolSpec onlyOn(Set<String> nodes) {
    var some = Optional.of(nodes);
    return new PoolSpec(
        name, algorithm, sticky, memberPort, some, pods, unselectedPods, tags, monitor);
  }

  /**
   * @param node empty if neither the slice nor a pod range says
   * @param ofNodes whether the address is a Node's own, or lies in a Node's pod range
   * @param gatedUid empty unless the pod lists the readiness gate
   */
  public record Pod(
      String name,
      String address,
      int port,
      MemberState state,
      String node,
      boolean ofNodes,
      String gatedUid) {}

  /** The ports on which the pool's members take traffic. */
  public List<Integer> memberPorts() {
    return pods.map(all -> all.stream().map(Pod::port).distinct().sorted().toList())
        .orElse(memberPort == 0 ? List.of() : List.of(memberPort));
  }

  /** 0 unless the user has the monitor probe another port than the one that serves. */
  public int probedPort() {
    return monitor.flatMap(MonitorSpec::probe).map(MonitorSpec.Probe::port).orElse(0);
  }
}
