package occm.octavia.plan.listener;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.text.Printable;

/**
 * Judges an OpenSSL cipher list. HAProxy refuses its whole configuration over a list that selects
 * nothing, which freezes every listener of the load balancer.
 */
public final class CipherList {
  private static final String KEY_EXCHANGE = "(ECDHE-(ECDSA-|RSA-)?|(DHE|EDH)-(RSA|DSS)-)?";
  private static final Pattern SUITE =
      Pattern.compile(
          KEY_EXCHANGE
              + "((AES|ARIA)(128-GCM-SHA256|256-GCM-SHA384)|AES(128|256)-CCM8?|CHACHA20-POLY1305|(AES|CAMELLIA)(128-SHA(256)?|256-SHA(256|384)?)|DES-CBC3-SHA)");
  private static final Pattern OF_TLS_13 =
      Pattern.compile(
          "TLS_(AES_128_(GCM|CCM|CCM_8)_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256)");
  private static final String WORD =
      "(DEFAULT|ALL|HIGH|MEDIUM|[ka]?(RSA|DSS|EC(DSA|DHE?)|EECDH|DHE?|EDH)|AES(128|256|GCM|CCM8?)?|ARIA(128|256|GCM)?|CAMELLIA(128|256)?|CHACHA20|SHA(1|256|384)?|TLSv1(\\.[02])?|SSLv3|FIPS)";
  private static final Pattern WORDS = Pattern.compile(WORD + "(\\+" + WORD + ")*+");

  private CipherList() {}

  /** Empty if HAProxy would take the list, and understand each name that adds a cipher. */
  public static Optional<Problem> check(String list) {
    var adding =
        Stream.of(list.split(":"))
            .filter(item -> !item.isEmpty() && "!-+@".indexOf(item.charAt(0)) < 0)
            .map(item -> item.split("@")[0])
            .toList();
    var older = adding.stream().filter(OF_TLS_13.asMatchPredicate().negate()).toList();
    var unknown =
        older.stream()
            .filter(SUITE.asMatchPredicate().or(WORDS.asMatchPredicate()).negate())
            .findFirst();
    if (unknown.isPresent()) {
      return Optional.of(
          new Problem(
              Reason.INVALID_SETTING,
              "tls-ciphers has \"%s\", which names no cipher that a certificate can be served with."
                  .formatted(Printable.line(unknown.get(), 100)),
              "Use the names that openssl ciphers prints."));
    }
    return older.isEmpty()
        ? Optional.of(
            new Problem(
                Reason.INVALID_SETTING,
                "tls-ciphers names no cipher of TLS 1.2, and HAProxy would refuse to load.",
                "Add one, such as ECDHE-RSA-AES256-GCM-SHA384. To allow only TLS 1.3, set tls-versions."))
        : Optional.empty();
  }
}
