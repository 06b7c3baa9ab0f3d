package occm.core.net;

import inet.ipaddr.IPAddress;
import java.util.List;
import java.util.Optional;

/** A range of addresses. Host bits are dropped, so 10.0.0.5/24 equals 10.0.0.0/24. */
public record Cidr(IPAddress block) {
  public static Optional<Cidr> parse(String text) {
    return StrictLiterals.parse(text)
        .filter(IPAddress::isPrefixed)
        .map(address -> new Cidr(address.toPrefixBlock()));
  }

  public static Cidr everything(IpFamily family) {
    return parse(family == IpFamily.IPV4 ? "0.0.0.0/0" : "::/0").orElseThrow();
  }

  public IpFamily family() {
    return block.isIPv4() ? IpFamily.IPV4 : IpFamily.IPV6;
  }

  /** Whether these ranges of one family, taken together, hold all its addresses. */
  public static boolean coverEverything(List<Cidr> ranges) {
    var blocks = ranges.stream().map(Cidr::block).toArray(IPAddress[]::new);
    return blocks.length > 0 && blocks[0].mergeToPrefixBlocks(blocks)[0].isFullRange();
  }

  public boolean isEverything() {
    return block.isFullRange();
  }

  public boolean contains(Ip ip) {
    return block.contains(ip.address());
  }

  public boolean contains(Cidr other) {
    return block.contains(other.block);
  }

  @Override
  public String toString() {
    return block.toCanonicalString();
  }
}
