package occm.octavia.ownership;

import occm.core.model.ServicePort;
import occm.openstack.octavia.Listener;

/** What a listener occupies on the VIP. HTTP and TLS listeners occupy a TCP port. */
public record ListenerKey(ServicePort.Protocol protocol, int port) {
  public static ListenerKey of(ServicePort port) {
    return new ListenerKey(port.protocol(), port.port());
  }

  public static ListenerKey of(Listener listener) {
    return of(listener.protocol(), listener.protocolPort());
  }

  public static ListenerKey of(String listenerProtocol, int port) {
    return new ListenerKey(
        switch (listenerProtocol) {
          case "UDP" -> ServicePort.Protocol.UDP;
          case "SCTP" -> ServicePort.Protocol.SCTP;
          default -> ServicePort.Protocol.TCP;
        },
        port);
  }

  @Override
  public String toString() {
    return protocol + " " + port;
  }
}
