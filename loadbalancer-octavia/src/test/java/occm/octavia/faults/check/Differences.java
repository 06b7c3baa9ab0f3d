package occm.octavia.faults.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** How the cloud differs from one Service. */
final class Differences {
  /** Reasons why it is not Ready although the controller has done all that it may. */
  final Set<String> unapplied = new TreeSet<>();

  private final List<String> found = new ArrayList<>();

  void add(String difference) {
    found.add(difference);
  }

  void expect(String what, Object actual, Object wanted) {
    if (!actual.equals(wanted)) {
      add(what + " is " + actual + ", not " + wanted);
    }
  }

  Optional<String> first() {
    return found.stream().findFirst();
  }
}
