package occm.octavia.model;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.net.Ip;

/**
 * What earlier reconciles stored on the owner.
 *
 * <p>A restore or a copied manifest carries annotations along. So those that prove something are
 * signed with the owner's UID, and count for nothing on another object.
 *
 * @param wasReady whether the condition says that a load balancer served the owner
 */
public record SavedState(
    String uid,
    List<PublishedAddress> published,
    Map<StateAnnotation, String> annotations,
    boolean wasReady) {

  public boolean isPublished() {
    return !published.isEmpty();
  }

  /** Ignores {@code ipMode}, which an older API server drops. */
  public boolean publishes(PublishedAddress wanted) {
    return published.stream()
        .anyMatch(
            shown -> shown.ip().equals(wanted.ip()) && shown.hostname().equals(wanted.hostname()));
  }

  /** Also as the start of a host name, which is how enable-ingress-hostname publishes it. */
  public boolean statusHolds(String address) {
    var ip = Ip.parse(address);
    return !address.isEmpty()
        && published.stream()
            .anyMatch(
                shown ->
                    (ip.isPresent() && ip.equals(Ip.parse(shown.ip())))
                        || shown.hostname().startsWith(address + "."));
  }

  /** Every IP address that the status or the annotations say the owner has. */
  public List<String> addresses() {
    var inStatus =
        published.stream()
            .flatMap(
                shown ->
                    Stream.of(
                        shown.ip(),
                        shown.hostname().replaceFirst("^((?:\\d+\\.){3}\\d+)\\..*", "$1")));
    return Stream.concat(inStatus, Stream.of(text(StateAnnotation.ADDRESS)))
        .flatMap(text -> Ip.parse(text).stream())
        .map(Ip::toString)
        .distinct()
        .toList();
  }

  public boolean isBoundTo(String loadBalancerId) {
    return list(StateAnnotation.BOUND_TO).contains(loadBalancerId);
  }

  public String text(StateAnnotation annotation) {
    return annotations.getOrDefault(annotation, "");
  }

  /** The annotation's value, if it was signed for this owner. */
  public Optional<String> signed(StateAnnotation annotation) {
    var signature = sign("");
    var text = text(annotation);
    return text.startsWith(signature)
        ? Optional.of(text.substring(signature.length()))
        : Optional.empty();
  }

  public List<String> list(StateAnnotation annotation) {
    return signed(annotation).map(text -> List.of(text.split(","))).orElse(List.of());
  }

  public String sign(String value) {
    return uid + "/" + value;
  }

  /** No items give the empty text, which removes an annotation. */
  public String sign(Collection<String> items) {
    return items.isEmpty() ? "" : sign(String.join(",", items));
  }

  public SavedState withDefault(StateAnnotation annotation, String text) {
    var more = new HashMap<>(annotations);
    more.putIfAbsent(annotation, text);
    return new SavedState(uid, published, more, wasReady);
  }
}
