package occm.octavia.model.spec;

import java.util.List;

/**
 * What a load balancer does to the connections of one port.
 *
 * @param headers the names of the headers added to each request, sorted
 * @param backendTls whether the load balancer speaks TLS to the members
 * @param backendCa the CA that must sign the members' certificates; empty to accept any
 */
public record Handling(
    String listenerProtocol,
    String poolProtocol,
    Tls tls,
    List<String> headers,
    boolean backendTls,
    String backendCa) {
  public static final String FORWARDED_FOR = "X-Forwarded-For";
  public static final String FORWARDED_PORT = "X-Forwarded-Port";
  public static final String FORWARDED_PROTO = "X-Forwarded-Proto";
  public static final List<String> HEADERS =
      List.of(FORWARDED_FOR, FORWARDED_PORT, FORWARDED_PROTO);
}
