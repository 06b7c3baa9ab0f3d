package occm.octavia.plan;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.text.CommaSeparated;
import occm.octavia.model.Handling;
import occm.octavia.model.ObservedPool;
import occm.octavia.model.Tags;
import occm.octavia.model.Tls;
import occm.octavia.ownership.Claim;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Pool;

/**
 * A listener's {@link Handling} as fields of the annotation {@code replaced}. This is a stored
 * format.
 */
final class SavedHandling {
  // The later fields are written only if any of them is set.
  private static final int USUAL_FIELDS = 4;
  private static final int ALL_FIELDS = 11;

  private SavedHandling() {}

  /** Of the optional fields, only those that the controller has set. */
  static Handling of(Claim claim, Listener listener) {
    var pool = claim.observed().poolOf(listener).map(ObservedPool::pool);
    Predicate<String> isSet =
        field ->
            listener.tags().contains(Tags.marking(field))
                || pool.filter(found -> found.tags().contains(Tags.marking(field))).isPresent();
    var plain = listener.protocol().equals("TERMINATED_HTTPS") ? "HTTP" : listener.protocol();
    var tls =
        new Tls(
            listener.defaultTlsContainerRef(),
            isSet.test("sni_container_refs") ? listener.sniContainerRefs() : List.of(),
            isSet.test("tls_versions") ? listener.tlsVersions() : List.of(),
            isSet.test("tls_ciphers") ? listener.tlsCiphers() : "",
            isSet.test("alpn_protocols") ? listener.alpnProtocols() : List.of());
    var headers =
        Handling.HEADERS.stream()
            .filter(
                name ->
                    Boolean.parseBoolean(listener.insertHeaders().get(name))
                        && (name.equals(Handling.FORWARDED_FOR) || isSet.test(name)));
    return new Handling(
        listener.protocol(),
        pool.map(Pool::protocol).orElse(plain),
        tls,
        headers.toList(),
        isSet.test("tls_enabled"),
        isSet.test("ca_tls_container_ref") ? pool.orElseThrow().caTlsContainerRef() : "");
  }

  static List<String> format(Handling handling) {
    var tls = handling.tls();
    var usual =
        List.of(
            handling.listenerProtocol(),
            handling.poolProtocol(),
            String.valueOf(handling.headers().contains(Handling.FORWARDED_FOR)),
            tls.certificate());
    var more =
        List.of(
            String.join(
                ",",
                handling.headers().stream()
                    .filter(name -> !name.equals(Handling.FORWARDED_FOR))
                    .toList()),
            String.join(",", tls.sniCertificates()),
            String.join(",", tls.versions()),
            tls.ciphers(),
            String.join(",", tls.alpnProtocols()),
            handling.backendTls() ? "true" : "",
            handling.backendCa());
    return more.stream().allMatch(String::isEmpty)
        ? usual
        : Stream.concat(usual.stream(), more.stream()).toList();
  }

  static Optional<Handling> parse(List<String> saved) {
    if (saved.size() != USUAL_FIELDS && saved.size() != ALL_FIELDS) {
      return Optional.empty();
    }
    var fields = Stream.concat(saved.stream(), Stream.generate(() -> "")).iterator();
    var listenerProtocol = fields.next();
    var poolProtocol = fields.next();
    var forwardedFor = Boolean.parseBoolean(fields.next()) ? Handling.FORWARDED_FOR : "";
    var certificate = fields.next();
    var headers = CommaSeparated.items(forwardedFor + "," + fields.next());
    var tls =
        new Tls(
            certificate,
            CommaSeparated.items(fields.next()),
            CommaSeparated.items(fields.next()),
            fields.next(),
            CommaSeparated.items(fields.next()));
    return Optional.of(
        new Handling(
            listenerProtocol,
            poolProtocol,
            tls,
            headers,
            Boolean.parseBoolean(fields.next()),
            fields.next()));
  }
}
