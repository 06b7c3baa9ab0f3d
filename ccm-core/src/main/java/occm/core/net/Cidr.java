package occm.core.net;

import static java.util.stream.Collectors.groupingBy;

import inet.ipaddr.IPAddress;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A range of addresses. Host bits are dropped, so 10.0.0.5/24 equals 10.0.0.0/24. */
public record Cidr(IPAddress block) {
  public static Optional<Cidr> parse(String text) {
    return StrictLiterals.parse(text)
        .filter(IPAddress::isPrefixed)
        .map(address -> new Cidr(address.toPrefixBlock()));
  }

  /** Takes a bare address as the range of that one host, as Neutron does. */
  public static Optional<Cidr> parseOrHost(String text) {
    return parse(text)
        .or(() -> Ip.parse(text).flatMap(ip -> parse(ip + "/" + ip.address().getBitCount())));
  }

  public static Cidr everything(IpFamily family) {
    return parse(family == IpFamily.IPV4 ? "0.0.0.0/0" : "::/0").orElseThrow();
  }

  public IpFamily family() {
    return block.isIPv4() ? IpFamily.IPV4 : IpFamily.IPV6;
  }

  /** As few ranges as hold the same addresses, so that each block of those lies within one. */
  public static List<Cidr> merged(Stream<Cidr> ranges) {
    return ranges
        .collect(groupingBy(Cidr::family, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(some -> some.stream().map(Cidr::block).toArray(IPAddress[]::new))
        .flatMap(blocks -> Stream.of(blocks[0].mergeToPrefixBlocks(blocks)))
        .map(Cidr::new)
        .toList();
  }

  /** The ranges must have been {@link #merged}. */
  public boolean isWithin(List<Cidr> ranges) {
    return ranges.stream().anyMatch(range -> range.contains(this));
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
