package occm.core.model;

/** One of a Service's ports. The name may be empty. The node port is 0 where none is allocated. */
public record ServicePort(String name, Protocol protocol, int port, int nodePort) {
  public enum Protocol {
    TCP,
    UDP,
    SCTP
  }
}
