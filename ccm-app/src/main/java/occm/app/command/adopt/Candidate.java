package occm.app.command.adopt;

import java.util.HashSet;
import java.util.List;
import occm.app.command.access.RegionConnection;
import occm.app.flags.FlagException;
import occm.core.model.ServiceName;
import occm.octavia.inspect.Adoption;

/** A load balancer that one Service could adopt. */
record Candidate(ServiceName service, String uid, RegionConnection region, Adoption adoption) {
  /**
   * Those that {@code --apply} annotates. A doubtful one is chosen only by its ID or its cluster's
   * tag. Throws if a name matches nothing, or a Service would get two.
   */
  static List<Candidate> choose(List<Candidate> all, List<String> names) {
    for (var name : names) {
      if (all.stream().noneMatch(one -> one.isNamedBy(name))) {
        throw new FlagException(
            "\"%s\" names nothing that adopt lists, so no Service was annotated.".formatted(name),
            "Run adopt without --apply to see the IDs and the tags.");
      }
    }
    var chosen =
        all.stream()
            .filter(
                one ->
                    names.isEmpty()
                        ? one.adoption.doubt().isEmpty()
                        : names.stream().anyMatch(one::isNamedBy))
            .toList();
    var seen = new HashSet<ServiceName>();
    for (var one : chosen) {
      if (!seen.add(one.service)) {
        throw new FlagException(
            "Service %s can adopt only one load balancer, so no Service was annotated."
                .formatted(one.service),
            "Give the ID of one.");
      }
    }
    return chosen;
  }

  private boolean isNamedBy(String name) {
    return !name.isEmpty()
        && (name.equals(adoption.loadBalancerId()) || name.equals(adoption.formerCluster()));
  }
}
