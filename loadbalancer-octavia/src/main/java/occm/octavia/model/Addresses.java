package occm.octavia.model;

import java.util.Optional;
import java.util.stream.Stream;
import occm.core.net.Ip;
import occm.core.net.IpFamily;
import occm.openstack.octavia.LoadBalancer;

/** Compares addresses as text where it can, since a large cluster has millions of pairs. */
public final class Addresses {
  private Addresses() {}

  /** Only IPv6 has several spellings. */
  public static String canonical(String address) {
    return familyOf(address) == IpFamily.IPV4
        ? address
        : Ip.parse(address).map(Ip::toString).orElse(address);
  }

  public static boolean same(String one, String other) {
    return one.equals(other)
        || (familyOf(one) == familyOf(other) && canonical(one).equals(canonical(other)));
  }

  public static IpFamily familyOf(String address) {
    return address.indexOf(':') < 0 ? IpFamily.IPV4 : IpFamily.IPV6;
  }

  public static Optional<String> vipOf(LoadBalancer root, IpFamily family) {
    return root.vipAddresses().stream()
        .filter(address -> !address.isEmpty() && familyOf(address) == family)
        .findFirst();
  }

  public static boolean isDualStack(LoadBalancer root) {
    return Stream.of(IpFamily.values()).allMatch(family -> vipOf(root, family).isPresent());
  }
}
