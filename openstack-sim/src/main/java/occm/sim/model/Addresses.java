package occm.sim.model;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;

/** IP addresses and ranges as text. */
public final class Addresses {
  private static final IPAddressStringParameters STRICT =
      new IPAddressStringParameters.Builder()
          .allowEmpty(false)
          .allowAll(false)
          .allowMask(false)
          .allowPrefixOnly(false)
          .allowSingleSegment(false)
          .allow_inet_aton(false)
          .setRangeOptions(IPAddressStringParameters.RangeParameters.NO_RANGE)
          .toParams();

  private Addresses() {}

  public static boolean isAddress(String text) {
    return !text.contains("/") && isRange(text);
  }

  /** Whether the text is a CIDR or a single address. */
  public static boolean isRange(String text) {
    return text.equals(text.strip()) && new IPAddressString(text, STRICT).isValid();
  }

  public static IPAddress parse(String text) {
    return new IPAddressString(text, STRICT).getAddress();
  }

  public static String canonical(String address) {
    return parse(address).toCanonicalString();
  }

  /** The range without host bits, always with its prefix length. */
  public static String network(String range) {
    var parsed = parse(range);
    return (parsed.isPrefixed() ? parsed : parsed.setPrefixLength(parsed.getBitCount()))
        .toPrefixBlock()
        .toCanonicalString();
  }

  public static boolean contains(String range, String address) {
    return parse(range).toPrefixBlock().contains(parse(address));
  }

  public static int version(String addressOrRange) {
    return addressOrRange.contains(":") ? 6 : 4;
  }
}
