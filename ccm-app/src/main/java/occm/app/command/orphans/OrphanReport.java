package occm.app.command.orphans;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import occm.app.command.terminal.Cell;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Style;
import occm.app.command.terminal.Terminal;
import occm.core.problem.Problem;
import occm.octavia.inspect.Orphan;

/**
 * The orphans of one cluster, and what became of each.
 *
 * @param errors why some regions were not searched
 */
record OrphanReport(
    String clusterTag,
    List<Item> orphans,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Problem> errors)
    implements Report {
  /**
   * One resource.
   *
   * @param error why it was not deleted although that was asked for, or empty
   */
  record Item(
      String kind,
      String id,
      String name,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) String region,
      String verdict,
      String evidence,
      boolean deleted,
      String error) {
    boolean has(Orphan.Verdict expected) {
      return verdict.equals(Report.word(expected));
    }
  }

  static List<Item> items(
      String region, List<Orphan> found, List<Orphan> tried, Map<String, String> left) {
    return found.stream()
        .map(
            orphan ->
                new Item(
                    Report.word(orphan.kind()),
                    orphan.id(),
                    orphan.name(),
                    region,
                    Report.word(orphan.verdict()),
                    orphan.evidence(),
                    tried.contains(orphan) && !left.containsKey(orphan.id()),
                    left.getOrDefault(orphan.id(), "")))
        .toList();
  }

  /**
   * Every orphan that was not deleted is a finding, except those that were kept or protected on
   * purpose.
   */
  @Override
  public boolean hasFindings() {
    return !errors.isEmpty()
        || orphans.stream()
            .anyMatch(
                item ->
                    !item.deleted()
                        && (!(item.has(Orphan.Verdict.KEPT) || item.has(Orphan.Verdict.PROTECTED))
                            || !item.error().isEmpty()));
  }

  @Override
  public void print(Terminal terminal) {
    terminal.problems(errors, List.of());
    if (orphans.isEmpty()) {
      terminal.line(
          errors.isEmpty()
              ? Style.GOOD.of("No orphans.")
              : Style.PLAIN.of("No orphans in the regions that were read."));
      return;
    }
    printItems(terminal);
    terminal.line();
    var counts =
        orphans.stream()
            .collect(groupingBy(OrphanReport::state, LinkedHashMap::new, Collectors.counting()));
    terminal.line(
        Style.STRONG.of(
            counts.entrySet().stream()
                .map(entry -> entry.getValue() + " " + entry.getKey())
                .collect(joining(", ", "", "."))));
    if (counts.containsKey(Report.word(Orphan.Verdict.PROVED))) {
      terminal.line(Style.PLAIN.of("--delete removes those that are proved."));
    }
    if (orphans.stream().anyMatch(item -> !item.deleted() && !item.has(Orphan.Verdict.PROVED))) {
      terminal.line(Style.PLAIN.of("Any other goes only by its ID: --delete ID."));
    }
  }

  void printItems(Terminal terminal) {
    var rows = new ArrayList<List<Cell>>();
    for (var item : orphans) {
      var style =
          item.deleted()
              ? Style.GOOD
              : item.has(Orphan.Verdict.PROVED) || !item.error().isEmpty()
                  ? Style.BAD
                  : Style.NOTABLE;
      var none = Style.PLAIN.of("");
      rows.add(
          List.of(
              style.of(state(item)),
              Style.PLAIN.of(item.kind().replace("_ip", " IP").replace('_', ' ')),
              Style.PLAIN.of(item.id()),
              Style.STRONG.of(Report.inRegion(item.name(), item.region()))));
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

  private static String state(Item item) {
    return item.deleted() ? "deleted" : item.error().isEmpty() ? item.verdict() : "not deleted";
  }
}
