package occm.core.net;

import inet.ipaddr.IPAddress;
import java.util.Optional;

/** One IP address. Its text is the canonical spelling. */
public record Ip(IPAddress address) implements Comparable<Ip> {
  public static Optional<Ip> parse(String text) {
    return StrictLiterals.parse(text).filter(address -> !address.isPrefixed()).map(Ip::new);
  }

  public IpFamily family() {
    return address.isIPv4() ? IpFamily.IPV4 : IpFamily.IPV6;
  }

  @Override
  public int compareTo(Ip other) {
    return address.compareTo(other.address);
  }

  @Override
  public String toString() {
    return address.toCanonicalString();
  }
}
