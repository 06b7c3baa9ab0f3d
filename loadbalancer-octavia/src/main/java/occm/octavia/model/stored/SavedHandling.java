package occm.octavia.model.stored;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.text.CommaSeparated;
import occm.octavia.model.spec.Handling;
import occm.octavia.model.tls.Tls;

/** A listener's {@link Handling} as fields of {@link Replaced}. This is a stored format. */
final class SavedHandling {
  // The later fields are written only if any of them is set.
  private static final int USUAL_FIELDS = 4;
  private static final int FIELDS_BEFORE_CLIENT_CA = 11;

  private SavedHandling() {}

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
    var last = tls.clientCa().isEmpty() ? List.<String>of() : List.of(tls.clientCa());
    return last.isEmpty() && more.stream().allMatch(String::isEmpty)
        ? usual
        : Stream.of(usual, more, last).flatMap(List::stream).toList();
  }

  static Optional<Handling> parse(List<String> saved) {
    if (!List.of(USUAL_FIELDS, FIELDS_BEFORE_CLIENT_CA, FIELDS_BEFORE_CLIENT_CA + 1)
        .contains(saved.size())) {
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
            CommaSeparated.items(fields.next()),
            saved.size() > FIELDS_BEFORE_CLIENT_CA ? saved.getLast() : "");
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
