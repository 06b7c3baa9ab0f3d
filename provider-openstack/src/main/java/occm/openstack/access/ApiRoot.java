package occm.openstack.access;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An HTTP address below which an API lives, without user, query or final slash.
 *
 * @param segments its path, still escaped
 */
public record ApiRoot(String origin, List<String> segments) {
  private static final Pattern VERSION = Pattern.compile("v(\\d{1,4})(\\.\\d+)?");

  public static Optional<ApiRoot> parse(String text) {
    try {
      var uri = new URI(text.strip()).parseServerAuthority();
      var scheme = requireNonNullElse(uri.getScheme(), "").toLowerCase(Locale.ROOT);
      if (!scheme.matches("https?") || uri.getHost() == null || uri.getPort() > 0xffff) {
        return Optional.empty();
      }
      var origin = scheme + "://" + uri.getHost() + (uri.getPort() < 0 ? "" : ":" + uri.getPort());
      var path = Stream.of(uri.getRawPath().split("/")).filter(segment -> !segment.isEmpty());
      return Optional.of(new ApiRoot(origin, path.toList()));
    } catch (URISyntaxException _) {
      return Optional.empty();
    }
  }

  /** The major number of the last segment that is a version, such as {@code v2.1}. */
  public Optional<Integer> major() {
    return segments.reversed().stream()
        .map(VERSION::matcher)
        .filter(match -> match.matches())
        .map(match -> Integer.valueOf(match.group(1)))
        .findFirst();
  }

  public boolean endsInVersion() {
    return !segments.isEmpty() && VERSION.matcher(segments.getLast()).matches();
  }

  /** Drops what follows the last version, such as a project ID. */
  public ApiRoot upToVersion() {
    return endsInVersion() || major().isEmpty() ? this : parent().upToVersion();
  }

  /** Drops the last segment if it is a version. */
  public ApiRoot unversioned() {
    return endsInVersion() ? parent() : this;
  }

  private ApiRoot parent() {
    return new ApiRoot(origin, segments.subList(0, segments.size() - 1));
  }

  public ApiRoot below(String escapedSegment) {
    return new ApiRoot(
        origin, Stream.concat(segments.stream(), Stream.of(escapedSegment)).toList());
  }

  public URI resolve(String escapedPathAndQuery) {
    return URI.create(this + "/" + escapedPathAndQuery);
  }

  @Override
  public String toString() {
    return origin + segments.stream().map(segment -> "/" + segment).collect(joining());
  }
}
