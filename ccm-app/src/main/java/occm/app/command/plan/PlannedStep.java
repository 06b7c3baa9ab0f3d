package occm.app.command.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Style;
import occm.app.command.terminal.Terminal;
import occm.core.model.Node;
import occm.core.node.NodeStep;
import occm.core.route.RouteStep;
import occm.core.safety.Mode;
import occm.octavia.inspect.DryRun;
import occm.octavia.model.step.Action;

/**
 * One line of a plan.
 *
 * @param held whether the mode or another setting keeps the controller from taking it
 */
public record PlannedStep(
    String action, String resource, String description, String impact, boolean held) {
  /** Those in the cloud, without the writes to the Service. */
  static List<PlannedStep> inCloud(DryRun dryRun) {
    var steps = new ArrayList<PlannedStep>();
    for (var step : dryRun.plan().steps()) {
      var summary = step.action().summary();
      steps.add(
          of(
              summary.verb(),
              summary.resource(),
              summary.text()
                  + Optional.ofNullable(dryRun.plan().notes().get(step.id()))
                      .map(", "::concat)
                      .orElse(""),
              dryRun.plan().impactOf(step),
              dryRun.held().contains(step)));
    }
    return steps;
  }

  public static List<PlannedStep> of(DryRun dryRun) {
    var steps = new ArrayList<>(inCloud(dryRun));
    var impact =
        dryRun.service().ingress().isEmpty() ? Action.Impact.NONE : Action.Impact.CHANGES_ADDRESS;
    dryRun
        .unpublished()
        .ifPresent(
            address ->
                steps.add(of(Action.Verb.UPDATE, "service", "publish " + address, impact, false)));
    dryRun
        .newIpMode()
        .ifPresent(
            mode ->
                steps.add(
                    of(
                        Action.Verb.UPDATE,
                        "service",
                        "set ipMode to " + mode,
                        Action.Impact.NONE,
                        false)));
    if (dryRun.releases()) {
      steps.add(
          of(Action.Verb.UPDATE, "service", "remove the finalizer", Action.Impact.NONE, false));
    }
    return steps;
  }

  static PlannedStep of(Node node, NodeStep step, boolean mayDelete, Mode mode) {
    if (step instanceof NodeStep.AddOutOfServiceTaint) {
      return of(
          Action.Verb.UPDATE, "node", step.describe(), Action.Impact.NONE, mode == Mode.PAUSED);
    }
    if (step instanceof NodeStep.Delete) {
      return of(
          Action.Verb.DELETE,
          "node",
          step.describe(),
          Action.Impact.INTERRUPTS_TRAFFIC,
          !mayDelete);
    }
    boolean dropsAddress =
        step instanceof NodeStep.SetAddresses(var addresses)
            && !addresses.containsAll(node.addresses());
    return of(
        Action.Verb.UPDATE,
        "node",
        step.describe(),
        dropsAddress ? Action.Impact.CHANGES_ADDRESS : Action.Impact.NONE,
        false);
  }

  static PlannedStep of(RouteStep step, Mode mode) {
    boolean adds =
        step.action() == RouteStep.Action.ADD_ROUTE || step.action() == RouteStep.Action.ADD_PAIR;
    return of(
        adds ? Action.Verb.CREATE : Action.Verb.DELETE,
        step.resource(),
        step.describe(),
        adds || step.node().isEmpty() ? Action.Impact.NONE : Action.Impact.INTERRUPTS_TRAFFIC,
        !step.isAllowedIn(mode));
  }

  private static PlannedStep of(
      Action.Verb action, String resource, String description, Action.Impact impact, boolean held) {
    return new PlannedStep(Report.word(action), resource, description, Report.word(impact), held);
  }

  /** For a plan that spans regions. */
  PlannedStep in(String region) {
    return new PlannedStep(action, resource, "in " + region + ", " + description, impact, held);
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
    return !impact.equals(Report.word(Action.Impact.NONE));
  }
}
