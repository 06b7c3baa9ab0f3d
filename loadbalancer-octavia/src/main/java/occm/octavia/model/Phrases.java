package occm.octavia.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import occm.octavia.model.step.Step;

/** Shortens lists for messages. */
public final class Phrases {
  private Phrases() {}

  /** As in "a (and 2 more)". */
  public static String firstOf(List<String> names) {
    return names.getFirst()
        + (names.size() > 1 ? " (and %d more)".formatted(names.size() - 1) : "");
  }

  /** As in "a, b, c and 2 more". */
  public static String atMost(int shown, List<String> names) {
    return names.stream().limit(shown).collect(joining(", "))
        + (names.size() > shown ? " and %d more".formatted(names.size() - shown) : "");
  }

  /** As in "create this; delete that; and 2 more". */
  public static String of(List<Step> steps) {
    int shown = 5;
    return steps.stream().limit(shown).map(Step::describe).collect(joining("; "))
        + (steps.size() > shown ? "; and %d more".formatted(steps.size() - shown) : "");
  }
}
