package occm.core.model;

import java.util.List;

/** Some of the pods behind a Service. Each has all of the ports. */
public record EndpointSlice(ServiceName service, List<Port> ports, List<Endpoint> endpoints) {
  /** The name is that of the Service's port, and the number is the pod's. */
  public record Port(String name, int port) {}

  /**
   * @param podName empty if the address is not a pod's
   * @param serving as {@code ready}, but it stays true while the pod terminates
   */
  public record Endpoint(
      String address,
      String podName,
      String nodeName,
      boolean ready,
      boolean serving,
      boolean terminating) {}
}
