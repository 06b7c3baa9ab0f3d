package occm.sim.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.stream.Stream;

/** Where a service is reached. {@code facing} is the catalog's interface, such as public. */
public record Endpoint(String origin, String region, String facing, Service service) {
  public static final String HOME_REGION = "RegionOne";

  public static Endpoint home(String origin, Service service) {
    return new Endpoint(origin, HOME_REGION, "public", service);
  }

  /** The endpoint that a URI lies under. */
  public static Optional<Endpoint> of(URI uri) {
    var origin = uri.getScheme() + "://" + uri.getRawAuthority();
    var segments = uri.getRawPath().split("/");
    boolean elsewhere = segments.length > 4 && segments[1].equals("at");
    var type = elsewhere ? segments[4] : segments.length > 1 ? segments[1] : "";
    return Stream.of(Service.values())
        .filter(service -> service.type().equals(type))
        .findFirst()
        .map(
            service ->
                elsewhere
                    ? new Endpoint(
                        origin, URLDecoder.decode(segments[2], UTF_8), segments[3], service)
                    : home(origin, service))
        .filter(endpoint -> uri.getRawPath().startsWith(endpoint.path()));
  }

  public String path() {
    boolean home = region.equals(HOME_REGION) && facing.equals("public");
    return (home ? "/" : "/at/" + URLEncoder.encode(region, UTF_8) + "/" + facing + "/")
        + service.type();
  }

  public String url() {
    return origin + path();
  }

  public String versionedUrl() {
    return url() + "/" + service.version();
  }
}
