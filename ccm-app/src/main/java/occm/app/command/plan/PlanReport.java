package occm.app.command.plan;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Style;
import occm.app.command.terminal.Terminal;
import occm.core.problem.Problem;

/**
 * The objects that have steps, errors or warnings.
 *
 * @param ofManifests true for plan -f, where steps are expected and only errors and warnings are
 *     findings
 */
record PlanReport(List<Entry> objects, @JsonIgnore boolean ofManifests) implements Report {
  /**
   * A Service, a Node, a router, or a region that could not be read.
   *
   * @param incomplete why more steps may follow these, or empty
   */
  record Entry(
      String kind,
      String name,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) String region,
      List<PlannedStep> steps,
      List<Problem> errors,
      List<Problem> warnings,
      String incomplete) {
    boolean settled() {
      return steps.isEmpty() && errors.isEmpty() && incomplete.isEmpty();
    }
  }

  PlanReport {
    objects =
        objects.stream().filter(entry -> !entry.settled() || !entry.warnings().isEmpty()).toList();
  }

  @Override
  public boolean hasFindings() {
    return objects.stream()
        .anyMatch(
            entry ->
                ofManifests
                    ? !entry.errors().isEmpty() || !entry.warnings().isEmpty()
                    : !entry.settled());
  }

  @Override
  public void print(Terminal terminal) {
    for (var entry : objects) {
      terminal.line(
          Style.STRONG.of(Report.inRegion(entry.kind() + " " + entry.name(), entry.region())));
      entry.steps().forEach(step -> step.print(terminal));
      if (!entry.incomplete().isEmpty()) {
        terminal.line(Style.FAINT.of(entry.incomplete()).behind("  "));
      }
      terminal.problems(entry.errors(), entry.warnings());
      terminal.line();
    }
    terminal.line(
        objects.stream().allMatch(Entry::settled)
            ? Style.GOOD.of("No changes.")
            : Style.STRONG.of(summary()));
  }

  private String summary() {
    var steps = objects.stream().flatMap(entry -> entry.steps().stream()).toList();
    var parts = new ArrayList<>(List.of(Report.count(steps.size(), "step")));
    BiConsumer<Long, String> mention =
        (number, what) -> {
          if (number > 0) {
            parts.add(number + " " + what);
          }
        };
    mention.accept(steps.stream().filter(PlannedStep::disrupts).count(), "disruptive");
    mention.accept(
        steps.stream().filter(PlannedStep::held).count(),
        "held back by the mode or by delete-when-gone");
    long errors = objects.stream().mapToLong(entry -> entry.errors().size()).sum();
    return "Plan: "
        + String.join(", ", parts)
        + (errors == 0 ? "" : "; " + Report.count(errors, "error"))
        + ".";
  }
}
