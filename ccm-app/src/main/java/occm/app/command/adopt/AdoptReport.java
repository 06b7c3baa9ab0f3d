package occm.app.command.adopt;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import occm.app.command.terminal.Cell;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Style;
import occm.app.command.terminal.Terminal;
import occm.core.problem.Problem;
import occm.octavia.inspect.Adoption;

/**
 * What restored Services could adopt, and which of them were annotated.
 *
 * @param errors why some regions or Services were not searched
 */
record AdoptReport(List<Item> adoptions, List<Problem> errors) implements Report {
  private static final String ABANDONED = "abandoned";
  private static final String DOUBTFUL = "doubtful";

  /**
   * One load balancer for one Service.
   *
   * @param error why the annotation was not set although that was asked for, or empty
   */
  record Item(
      String service,
      String region,
      String loadBalancer,
      String address,
      String formerCluster,
      String verdict,
      String evidence,
      boolean applied,
      String error) {}

  /** {@code outcomes} has each one that was tried, with its error or the empty text. */
  static AdoptReport of(CandidateSearch found, Map<Candidate, String> outcomes) {
    var items = new ArrayList<Item>();
    for (var one : found.candidates()) {
      var adoption = one.adoption();
      items.add(
          new Item(
              one.service().toString(),
              one.region().label(),
              adoption.loadBalancerId(),
              adoption.address(),
              adoption.formerCluster(),
              adoption.doubt().isEmpty() ? ABANDONED : DOUBTFUL,
              adoption
                  .doubt()
                  .orElse("no server outside this cluster has any of its members' addresses"),
              "".equals(outcomes.get(one)),
              outcomes.getOrDefault(one, "")));
    }
    return new AdoptReport(items, found.errors());
  }

  @Override
  public boolean hasFindings() {
    return !errors.isEmpty() || !waiting().isEmpty();
  }

  @Override
  public void print(Terminal terminal) {
    terminal.problems(errors, List.of());
    if (adoptions.isEmpty()) {
      terminal.line(
          errors.isEmpty()
              ? Style.GOOD.of("Nothing to adopt.")
              : Style.PLAIN.of("Nothing to adopt in what was read."));
      return;
    }
    printItems(terminal);
    terminal.line();
    var waiting = waiting();
    terminal.line(
        Style.STRONG.of(
            "%s annotated, %d waiting."
                .formatted(
                    Report.count(adoptions.stream().filter(Item::applied).count(), "Service"),
                    waiting.stream().map(Item::service).distinct().count())));
    if (waiting.stream().anyMatch(item -> item.verdict().equals(ABANDONED))) {
      terminal.line(Style.PLAIN.of("--apply annotates for those that are abandoned."));
    }
    if (waiting.stream().anyMatch(item -> item.verdict().equals(DOUBTFUL))) {
      terminal.line(
          Style.PLAIN.of(
              "A doubtful one may be serving another cluster. If you know better, give --apply its ID or its cluster's tag."));
    }
  }

  void printItems(Terminal terminal) {
    var rows = new ArrayList<List<Cell>>();
    var none = Style.PLAIN.of("");
    for (var item : adoptions) {
      var state =
          item.applied()
              ? Style.GOOD.of("annotated")
              : item.error().isEmpty()
                  ? Style.NOTABLE.of(item.verdict())
                  : Style.BAD.of("not annotated");
      rows.add(
          List.of(
              state,
              Style.STRONG.of(item.service()),
              Style.PLAIN.of(Adoption.ANNOTATION + "=" + item.loadBalancer())));
      var origin =
          item.formerCluster().isEmpty() ? "with no cluster's tag" : "from " + item.formerCluster();
      rows.add(
          List.of(
              none,
              none,
              Style.PLAIN.of(
                  item.address()
                      + (item.region().isEmpty() ? "" : " in " + item.region())
                      + ", "
                      + origin)));
      rows.add(
          List.of(
              none,
              none,
              item.error().isEmpty()
                  ? Style.FAINT.of(item.evidence())
                  : Style.PLAIN.of(item.error())));
    }
    terminal.table(rows);
  }

  /** Those of the Services that were not annotated. */
  private List<Item> waiting() {
    var done = adoptions.stream().filter(Item::applied).map(Item::service).collect(toSet());
    return adoptions.stream().filter(item -> !done.contains(item.service())).toList();
  }
}
