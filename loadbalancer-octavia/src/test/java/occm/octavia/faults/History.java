package occm.octavia.faults;

import static java.util.stream.Collectors.joining;

import java.util.List;
import occm.octavia.faults.check.Setup;

/** A cloud, its configuration, and all that happens to them. It always plays out the same way. */
record History(long seed, Setup setup, List<Event> events) {

  History with(List<Event> others) {
    return new History(seed, setup, others);
  }

  @Override
  public String toString() {
    return events.stream()
        .map(event -> "\n  " + event)
        .collect(joining("", "seed " + seed + ", " + setup, ""));
  }
}
