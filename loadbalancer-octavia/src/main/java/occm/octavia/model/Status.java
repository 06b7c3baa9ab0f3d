package occm.octavia.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import occm.core.net.Ip;

/**
 * An owner's status. Only the controller writes the status, so its addresses prove ownership.
 *
 * @param addresses canonical. A host name gives an address only in the form that
 *     enable-ingress-hostname publishes, since an annotation can choose any other
 * @param wasReady whether the condition says that a load balancer served the owner
 */
public record Status(List<PublishedAddress> published, List<String> addresses, boolean wasReady) {
  public static final Status EMPTY = new Status(List.of(), List.of(), false);

  public static Status of(
      List<PublishedAddress> published, Optional<String> ingressSuffix, boolean wasReady) {
    Function<PublishedAddress, Optional<String>> address =
        one ->
            Ip.parse(one.ip()).map(Ip::toString).or(() -> addressIn(one.hostname(), ingressSuffix));
    var addresses = published.stream().flatMap(one -> address.apply(one).stream());
    return new Status(published, addresses.toList(), wasReady);
  }

  /** nip.io and sslip.io take dashes for colons, and a DNS label has no dash at either end. */
  public static String hostnameOf(String address, String ingressSuffix) {
    return address.replaceAll("^:", "0:").replaceAll(":$", ":0").replace(':', '-')
        + "."
        + ingressSuffix;
  }

  public static Optional<String> addressIn(String hostname, Optional<String> ingressSuffix) {
    return ingressSuffix
        .map(suffix -> "." + suffix.toLowerCase(Locale.ROOT))
        .filter(hostname.toLowerCase(Locale.ROOT)::endsWith)
        .flatMap(
            end ->
                Ip.parse(hostname.substring(0, hostname.length() - end.length()).replace('-', ':')))
        .map(Ip::toString);
  }

  public boolean isPublished() {
    return !published.isEmpty();
  }

  public boolean holds(String address) {
    return addresses.contains(Addresses.canonical(address));
  }

  /** Ignores {@code ipMode}, which an older API server drops. */
  public boolean publishes(PublishedAddress wanted) {
    return published.stream()
        .anyMatch(
            shown -> shown.ip().equals(wanted.ip()) && shown.hostname().equals(wanted.hostname()));
  }
}
