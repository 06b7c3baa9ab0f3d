package occm.octavia.faults;

import java.util.List;
import occm.octavia.faults.check.RegionCheck;
import occm.octavia.faults.check.Setup;

/** Moves between regions, as crash points. */
final class RegionTransitions {
  private RegionTransitions() {}

  static List<Transition> all() {
    return List.of(move(RegionCheck.ONE, RegionCheck.TWO), move(RegionCheck.TWO, RegionCheck.ONE));
  }

  private static Transition move(String from, String to) {
    return new Transition(
        "move to region " + to,
        Setup.amphora(Setup.Option.GROUPS, Setup.Option.REGIONS),
        List.of(new RegionEvent.Place(RegionEvent.TRAVELLER, from), new Event.Wait(20)),
        RegionEvent.move(to),
        List.of());
  }
}
