package occm.octavia.model;

import java.util.List;
import occm.core.net.Cidr;
import occm.core.net.IpFamily;

/** Who may connect. If no range is listed, everyone may. */
public record SourceRanges(List<Cidr> listed) {
  public List<Cidr> orEveryone(IpFamily family) {
    return listed.isEmpty() ? List.of(Cidr.everything(family)) : listed;
  }

  /** Octavia refuses a range that is not of the VIP's family. */
  public List<Cidr> of(IpFamily family) {
    return orEveryone(family).stream().filter(range -> range.family() == family).toList();
  }
}
