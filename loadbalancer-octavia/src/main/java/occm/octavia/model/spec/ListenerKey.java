package occm.octavia.model.spec;

import java.util.Locale;
import occm.openstack.octavia.Listener;

/** What a listener occupies on the VIP. HTTP and TLS listeners occupy a TCP port. */
public record ListenerKey(IpProtocol protocol, int port) {
  public enum IpProtocol {
    TCP,
    UDP,
    SCTP
  }

  /** With the listener's own protocol, as in "HTTP 80". */
  public static String labelOf(Listener listener) {
    return listener.protocol() + " " + listener.protocolPort();
  }

  public static ListenerKey of(Listener listener) {
    return of(listener.protocol(), listener.protocolPort());
  }

  public static ListenerKey of(String listenerProtocol, int port) {
    boolean tcp = !listenerProtocol.equals("UDP") && !listenerProtocol.equals("SCTP");
    return new ListenerKey(tcp ? IpProtocol.TCP : IpProtocol.valueOf(listenerProtocol), port);
  }

  /** The protocol as Neutron's rules spell it. */
  public String transport() {
    return protocol.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return protocol + " " + port;
  }
}
