package occm.octavia.model.spec;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import occm.octavia.model.tls.SecretUse;
import occm.octavia.model.tls.Tls;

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

  /** Each reference to a certificate, or the {@link SecretUse#standIn} for one. */
  public Stream<String> references() {
    return Stream.concat(
            Stream.of(tls.certificate(), tls.clientCa(), backendCa), tls.sniCertificates().stream())
        .filter(one -> !one.isEmpty());
  }

  public Handling withReferences(UnaryOperator<String> change) {
    var changed =
        new Tls(
            change.apply(tls.certificate()),
            tls.sniCertificates().stream().map(change).toList(),
            tls.versions(),
            tls.ciphers(),
            tls.alpnProtocols(),
            change.apply(tls.clientCa()));
    return new Handling(
        listenerProtocol, poolProtocol, changed, headers, backendTls, change.apply(backendCa));
  }
}
