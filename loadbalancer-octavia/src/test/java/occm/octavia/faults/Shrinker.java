package occm.octavia.faults;

import java.util.ArrayList;
import occm.octavia.faults.check.Violation;

/** Cuts a failing history down to one from which no step can be left out. */
record Shrinker(Seams seams, Violation.Rule rule) {

  /** Fails with the seed, the short history and all that was written during it. */
  static Trial requirePass(History history) {
    var trial = new Trial(history, Seams.INTACT);
    var violation = trial.run();
    if (violation.isPresent()) {
      throw new AssertionError(
          new Shrinker(Seams.INTACT, violation.get().rule).report(history), violation.get());
    }
    return trial;
  }

  String report(History failing) {
    var shortest = shrink(failing);
    var trial = new Trial(shortest, seams);
    var message = trial.run().map(Violation::getMessage).orElse("It did not fail again");
    return message + "\n" + shortest + "\nTrace:\n" + String.join("\n", trial.stage.referee.trace);
  }

  History shrink(History failing) {
    var shortest = failing;
    for (int size = Math.max(1, failing.events().size() / 2); size > 0; ) {
      var shorter = withoutAny(size, shortest);
      size = shorter.equals(shortest) ? size / 2 : size;
      shortest = shorter;
    }
    return shortest;
  }

  private History withoutAny(int size, History failing) {
    var shortest = failing;
    for (int end = failing.events().size(); end >= size; end -= size) {
      var events = new ArrayList<>(shortest.events());
      events.subList(end - size, end).clear();
      if (fails(shortest.with(events))) {
        shortest = shortest.with(events);
      }
    }
    return shortest;
  }

  private boolean fails(History history) {
    return new Trial(history, seams).run().filter(violation -> violation.rule == rule).isPresent();
  }
}
