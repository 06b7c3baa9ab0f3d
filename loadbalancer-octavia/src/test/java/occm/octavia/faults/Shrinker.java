package occm.octavia.faults;

import java.util.ArrayList;
import occm.octavia.faults.check.Violation;

/** Cuts a failing history down to one from which no step can be left out. */
record Shrinker(Interceptor interceptor, Violation.Rule rule) {

  /** Fails with the seed, the short history and all that was written during it. */
  static HistoryRun requirePass(History history) {
    var run = new HistoryRun(history, Interceptor.NONE);
    var violation = run.run();
    if (violation.isPresent()) {
      throw new AssertionError(
          new Shrinker(Interceptor.NONE, violation.get().rule).report(history), violation.get());
    }
    return run;
  }

  String report(History failing) {
    var shortest = shrink(failing);
    var run = new HistoryRun(shortest, interceptor);
    var message = run.run().map(Violation::getMessage).orElse("It did not fail again");
    return message + "\n" + shortest + "\nTrace:\n" + String.join("\n", run.env.checker.trace);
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
    return new HistoryRun(history, interceptor)
        .run()
        .filter(violation -> violation.rule == rule)
        .isPresent();
  }
}
