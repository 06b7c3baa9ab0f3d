package occm.octavia.model;

import java.util.List;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.net.IpFamily;

/** Tells public addresses from private ones. */
public final class PublicAddresses {
  private static final List<Cidr> PRIVATE =
      ranges(
          "10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.168.0.0/16"
              + " 198.18.0.0/15 fc00::/7 fe80::/10");

  /** Reserved and multicast ranges, which no client connects from. */
  private static final List<Cidr> NO_HOSTS = ranges("0.0.0.0/8 224.0.0.0/3 ::/3 4000::/2 8000::/1");

  private PublicAddresses() {}

  public static boolean isPrivate(Cidr range) {
    return range.isWithin(PRIVATE);
  }

  public static boolean areAllIn(List<Cidr> ranges, IpFamily family) {
    return Cidr.everything(family)
        .isWithin(Cidr.merged(Stream.of(ranges, PRIVATE, NO_HOSTS).flatMap(List::stream)));
  }

  private static List<Cidr> ranges(String text) {
    return Stream.of(text.split(" ")).map(range -> Cidr.parse(range).orElseThrow()).toList();
  }
}
