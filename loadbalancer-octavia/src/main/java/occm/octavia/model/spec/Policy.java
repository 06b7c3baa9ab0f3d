package occm.octavia.model.spec;

import java.util.List;
import java.util.Optional;
import occm.core.net.Cidr;
import occm.core.net.IpFamily;
import occm.octavia.model.PublicAddresses;

/** What the operator allows the Services of some namespaces. An empty list allows anything. */
public record Policy(
    String name,
    List<String> subnetIds,
    List<String> floatingNetworkIds,
    List<String> flavorIds,
    List<String> providers,
    List<String> certificateRefs,
    List<Cidr> sourceRanges,
    Requirement requirement) {
  /** In the flavor list, allows having no flavor. In the certificate list, allows none. */
  public static final String NONE = "none";

  /** A Service without ranges admits everyone, so a policy with ranges also requires a limit. */
  public Policy {
    if (requirement == Requirement.NOTHING && !sourceRanges.isEmpty()) {
      requirement = Requirement.INTERNAL_OR_SOURCE_RANGES;
    }
  }

  /** Barbican's client reads only the ID at the end of a reference. */
  public boolean allowsCertificate(String reference) {
    return certificateRefs.isEmpty()
        || certificateRefs.stream()
            .anyMatch(one -> !one.equals(NONE) && idOf(one).equalsIgnoreCase(idOf(reference)));
  }

  public Optional<Cidr> firstOutside(SourceRanges ranges) {
    var limit = Cidr.merged(sourceRanges.stream());
    return ranges.listed().stream()
        .filter(range -> !limit.isEmpty() && !range.isWithin(limit))
        .findFirst();
  }

  /** Whether these ranges, if they are enforced, count as a limit. */
  public boolean isLimitedBy(SourceRanges ranges, List<IpFamily> families) {
    return families.stream().noneMatch(ranges::leavesOpen) && firstOutside(ranges).isEmpty();
  }

  /** A public range counts as internal only if the policy lists the range. */
  public boolean isInternal(Cidr vip) {
    return PublicAddresses.isPrivate(vip) || vip.isWithin(Cidr.merged(sourceRanges.stream()));
  }

  private static String idOf(String reference) {
    return reference.substring(reference.lastIndexOf('/') + 1);
  }

  public enum Requirement {
    NOTHING,
    INTERNAL,
    SOURCE_RANGES,
    INTERNAL_OR_SOURCE_RANGES
  }
}
