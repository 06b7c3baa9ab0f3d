package occm.sim.model;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.util.regex.Pattern;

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

  /** A fast path: most addresses are plain IPv4, and the library is slow to validate them. */
  private static final Pattern PLAIN_IPV4 =
      Pattern.compile(
          "(?:(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)\\.){3}(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)");

  private Addresses() {}

  public static boolean isAddress(String text) {
    return PLAIN_IPV4.matcher(text).matches() || (!text.contains("/") && isRange(text));
  }

  /** Whether the text is a CIDR or a single address. */
  public static boolean isRange(String text) {
    return text.equals(text.strip()) && new IPAddressString(text, STRICT).isValid();
  }

  public static IPAddress parse(String text) {
    return new IPAddressString(text, STRICT).getAddress();
  }

  public static String canonical(String address) {
    return PLAIN_IPV4.matcher(address).matches() ? address : parse(address).toCanonicalString();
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
