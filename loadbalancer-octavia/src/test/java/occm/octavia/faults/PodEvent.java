package occm.octavia.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.model.EndpointSlice;
import occm.core.model.GatedPod;
import occm.core.rig.Pods;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.Setup;

/**
 * Something happens to one of a Service's pods, which has an address of each family that the Nodes
 * have.
 */
record PodEvent(String service, int number, Change change) implements Event {
  enum Change {
    /** It starts, or recovers. If it was terminating, a new pod takes its address. */
    READY,
    /** A new pod takes its address, and only its readiness gate is shut. */
    GATED,
    NOT_READY,
    TERMINATING,
    /** It terminates, and fails its probe. */
    STOPPING,
    GONE
  }

  @Override
  public void apply(Environment env) {
    if (env.kube.find(service).isEmpty()) {
      return;
    }
    int node = number % Histories.NODES.size();
    int host = ServiceField.firstPort(service) / 10 + number;
    var addresses =
        List.of(Setup.POD_RANGES + node + "." + host, "fd00:244:%d::%d".formatted(node + 1, host));
    var pods = new ArrayList<>(env.kube.podsOf(service));
    var own = addresses.subList(0, env.setup.has(Setup.Option.DUAL_STACK) ? 2 : 1);
    var gated =
        new GatedPod(
            "default",
            "gated-%s-%d-%d".formatted(service, number, env.time.elapsed().toSeconds()),
            "uid-" + env.checker.trace.size(),
            Map.of("app", service),
            own,
            true,
            false,
            Optional.empty());
    for (var address : own) {
      var old = pods.stream().filter(pod -> pod.address().equals(address)).findFirst();
      old.ifPresent(pods::remove);
      old.ifPresent(pod -> env.kube.deleteGatedPod(pod.podName()));
      var live = old.filter(pod -> !pod.terminating());
      var name =
          live.map(EndpointSlice.Endpoint::podName)
              .orElse("pod-" + number + "-" + env.time.elapsed().toSeconds());
      var next =
          switch (change) {
            case READY -> Optional.of(Pods.ready(name, address, Histories.NODES.get(node)));
            case GATED ->
                Optional.of(
                    Pods.unready(Pods.ready(gated.name(), address, Histories.NODES.get(node))));
            case NOT_READY -> live.map(Pods::unready).or(() -> old);
            case TERMINATING -> old.map(Pods::terminating);
            case STOPPING -> old.map(Pods::stopping);
            case GONE -> Optional.<EndpointSlice.Endpoint>empty();
          };
      next.ifPresent(pods::add);
    }
    publish(env, service, pods);
    if (change == Change.GATED) {
      env.kube.put(gated);
    }
  }

  /** As the EndpointSlice controller does, it gives the pods the ports that the Service has now. */
  static void publish(Environment env, String service, List<EndpointSlice.Endpoint> pods) {
    var stored = env.kube.get(service);
    var ports =
        stored.spec().ports().stream()
            .map(
                port ->
                    new EndpointSlice.Port(
                        port.name(), DesiredService.POD_PORT_OFFSET + port.port()))
            .toList();
    env.kube.put(new EndpointSlice(stored.name(), ports, List.copyOf(pods)));
  }
}
