package occm.app.command.plan;

import java.util.ArrayList;
import java.util.List;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Style;
import occm.app.command.terminal.Terminal;
import occm.core.model.Node;
import occm.core.node.NodeStep;
import occm.core.route.RouteStep;
import occm.core.safety.Mode;
import occm.octavia.reconcile.DryRun;
import occm.octavia.step.Step;

/**
 * One line of a plan.
 *
 * @param held whether the mode or another setting keeps the controller from taking it
 */
public record PlannedStep(
    String action, String resource, String description, String impact, boolean held) {
  public static List<PlannedStep> of(DryRun forecast) {
    var steps = new ArrayList<PlannedStep>();
    forecast
        .plan()
        .steps()
        .forEach(
            step ->
                steps.add(
                    of(
                        step.action(),
                        step.resource(),
                        step.describe(),
                        step.impact(),
                        forecast.held().contains(step))));
    var impact =
        forecast.service().ingress().isEmpty() ? Step.Impact.NONE : Step.Impact.CHANGES_ADDRESS;
    forecast
        .unpublished()
        .ifPresent(
            address ->
                steps.add(of(Step.Action.UPDATE, "service", "publish " + address, impact, false)));
    if (forecast.releases()) {
      steps.add(of(Step.Action.UPDATE, "service", "remove the finalizer", Step.Impact.NONE, false));
    }
    return steps;
  }

  static PlannedStep of(Node node, NodeStep step, boolean mayDelete) {
    if (step instanceof NodeStep.Delete) {
      return of(
          Step.Action.DELETE, "node", step.describe(), Step.Impact.INTERRUPTS_TRAFFIC, !mayDelete);
    }
    boolean dropsAddress =
        step instanceof NodeStep.SetAddresses(var addresses)
            && !addresses.containsAll(node.addresses());
    return of(
        Step.Action.UPDATE,
        "node",
        step.describe(),
        dropsAddress ? Step.Impact.CHANGES_ADDRESS : Step.Impact.NONE,
        false);
  }

  static PlannedStep of(RouteStep step, Mode mode) {
    boolean adds =
        step.action() == RouteStep.Action.ADD_ROUTE || step.action() == RouteStep.Action.ADD_PAIR;
    return of(
        adds ? Step.Action.CREATE : Step.Action.DELETE,
        step.resource(),
        step.describe(),
        adds || step.node().isEmpty() ? Step.Impact.NONE : Step.Impact.INTERRUPTS_TRAFFIC,
        !step.isAllowedIn(mode));
  }

  private static PlannedStep of(
      Step.Action action, String resource, String description, Step.Impact impact, boolean held) {
    return new PlannedStep(Report.word(action), resource, description, Report.word(impact), held);
  }

  public void print(Terminal terminal) {
    var text =
        switch (action) {
          case "create" -> Style.GOOD.of("+ " + description);
          case "delete" -> Style.BAD.of("- " + description);
          default -> Style.NOTABLE.of("~ " + description);
        };
    terminal.line(
        text.behind("  "),
        Style.STRONG.of(disrupts() ? "[" + impact.replace('_', ' ') + "]" : ""),
        Style.FAINT.of(held ? "[held back]" : ""));
  }

  boolean disrupts() {
    return !impact.equals(Report.word(Step.Impact.NONE));
  }
}
