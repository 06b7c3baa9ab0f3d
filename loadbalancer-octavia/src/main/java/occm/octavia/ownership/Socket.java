package occm.octavia.ownership;

import occm.core.model.ServicePort;
import occm.openstack.octavia.Listener;

/** What a listener occupies on the VIP. HTTP and TLS listeners occupy a TCP port. */
public record Socket(ServicePort.Protocol protocol, int port) {
  public static Socket of(ServicePort port) {
    return new Socket(port.protocol(), port.port());
  }

  public static Socket of(Listener listener) {
    return of(listener.protocol(), listener.protocolPort());
  }

  public static Socket of(String listenerProtocol, int port) {
    return new Socket(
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
