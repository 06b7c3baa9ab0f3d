package occm.octavia.region;

import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import occm.core.model.Service;
import occm.core.safety.Mode;
import occm.octavia.model.stored.SavedRegion;
import occm.octavia.service.ServiceRequests;

/**
 * Runs the region planner, and reads what it asks for. It writes nothing.
 *
 * @param readers with that of the region in [Global] first
 */
public record RegionChooser(List<RegionReader> readers) {
  /** What a controller that started now would decide. */
  public RegionDecision decide(Service service, Mode mode) {
    return decide(
        service,
        ServiceRequests.savedOn(service).region(),
        !readers.getFirst().requests().classes().serves(service),
        mode);
  }

  RegionDecision decide(Service service, Optional<SavedRegion> saved, boolean removing, Mode mode) {
    var byRegion = new HashMap<String, RegionPlanner.Presence>();
    Optional<RegionPlanner.Trial> trial = Optional.empty();
    while (true) {
      var planner =
          new RegionPlanner(
              names(), new RegionFields(service), new RegionPlanner.Known(byRegion, trial));
      switch (planner.plan(saved, removing)) {
        case RegionDecision decision -> {
          return decision;
        }
        case RegionPlanner.FindIn(var region) -> byRegion.put(region, reader(region).find(service));
        case RegionPlanner.TryIn(var region, var moved) ->
            trial = Optional.of(reader(region).tryOut(moved, mode));
      }
    }
  }

  List<String> names() {
    return readers.stream().map(RegionReader::name).toList();
  }

  public RegionReader reader(String region) {
    return readers.get(names().indexOf(region));
  }
}
