package occm.openstack.config;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Which of a service's addresses in Keystone's catalog is used. */
public enum EndpointInterface {
  PUBLIC,
  INTERNAL,
  ADMIN;

  /** Also takes the spellings of Keystone v2, such as {@code internalURL}. */
  public static Optional<EndpointInterface> parse(String text) {
    return Stream.of(values())
        .filter(
            one -> text.equalsIgnoreCase(one.name()) || text.equalsIgnoreCase(one.name() + "URL"))
        .findAny();
  }

  /** The catalog's spelling. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
