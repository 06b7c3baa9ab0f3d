package occm.core.rig;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.model.EndpointSlice;
import occm.core.model.GatedPod;

/** A pod in each stage of its life, as an EndpointSlice shows it. */
public final class Pods {
  private Pods() {}

  public static EndpointSlice.Endpoint ready(String name, String address, String node) {
    return new EndpointSlice.Endpoint(address, name, node, true, true, false);
  }

  public static EndpointSlice.Endpoint unready(EndpointSlice.Endpoint pod) {
    return with(pod, false, false);
  }

  /** The same pod with the gate, which is shut, and the label {@code app}. */
  public static GatedPod gated(EndpointSlice.Endpoint pod, String app, boolean containersReady) {
    return new GatedPod(
        "default",
        pod.podName(),
        "uid-" + pod.podName(),
        Map.of("app", app),
        List.of(pod.address()),
        containersReady,
        false,
        Optional.empty());
  }

  public static EndpointSlice.Endpoint terminating(EndpointSlice.Endpoint pod) {
    return with(pod, true, true);
  }

  /** It terminates, and its readiness probe fails. */
  public static EndpointSlice.Endpoint stopping(EndpointSlice.Endpoint pod) {
    return with(pod, false, true);
  }

  private static EndpointSlice.Endpoint with(
      EndpointSlice.Endpoint pod, boolean serving, boolean terminating) {
    return new EndpointSlice.Endpoint(
        pod.address(), pod.podName(), pod.nodeName(), false, serving, terminating);
  }
}
