package occm.octavia.model.spec;

import java.util.List;
import occm.core.net.Cidr;
import occm.core.net.IpFamily;
import occm.octavia.model.PublicAddresses;

/** Who may connect. An empty list admits everyone; otherwise an unlisted family is closed. */
public record SourceRanges(List<Cidr> listed) {
  public List<Cidr> orEveryone(List<IpFamily> families) {
    return listed.isEmpty() ? families.stream().map(Cidr::everything).toList() : listed;
  }

  /** Octavia refuses a range that is not of a VIP's family. */
  public List<Cidr> of(List<IpFamily> families) {
    return orEveryone(families).stream()
        .filter(range -> families.contains(range.family()))
        .toList();
  }

  public boolean admitsEveryone(List<IpFamily> families) {
    return families.stream()
        .allMatch(family -> of(List.of(family)).stream().anyMatch(Cidr::isEverything));
  }

  /** Whether the ranges, taken together, admit every host on the Internet of a family. */
  public boolean leavesOpen(IpFamily family) {
    return PublicAddresses.areAllIn(of(List.of(family)), family);
  }
}
