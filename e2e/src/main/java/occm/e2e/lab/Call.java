package occm.e2e.lab;

import java.time.Duration;

/**
 * One new connection, or one datagram, and its answer.
 *
 * @param source the caller's own address, or empty for its usual one
 * @param serverName what a TLS client asks for
 */
public record Call(
    String address,
    int port,
    Transport transport,
    String source,
    String serverName,
    Duration timeout) {
  public enum Transport {
    TCP,
    TLS,
    UDP
  }

  /** The two addresses of the place {@code client}. */
  public static final String CLIENT = "198.51.100.10";

  public static final String OTHER_CLIENT = "198.51.100.20";

  /** It gives up before HAProxy would try another member, which would hide a dead one. */
  public static Call to(String address, int port) {
    return new Call(address, port, Transport.TCP, "", "www.example.com", Duration.ofSeconds(4));
  }

  public Call over(Transport other) {
    return new Call(address, port, other, source, serverName, timeout);
  }

  public Call from(String other) {
    return new Call(address, port, transport, other, serverName, timeout);
  }

  public Call askingFor(String name) {
    return new Call(address, port, transport, source, name, timeout);
  }

  public Call within(Duration limit) {
    return new Call(address, port, transport, source, serverName, limit);
  }
}
