package occm.app.command.orphans;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import occm.app.command.terminal.Cell;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Style;
import occm.app.command.terminal.Terminal;
import occm.octavia.inspect.Orphan;

/** The orphans of one cluster, and what became of each. */
record OrphanReport(String clusterTag, List<Item> orphans) implements Report {
  /**
   * One resource.
   *
   * @param error why it was not deleted although that was asked for, or empty
   */
  record Item(
      String kind,
      String id,
      String name,
      String verdict,
      String evidence,
      boolean deleted,
      String error) {
    boolean has(Orphan.Verdict expected) {
      return verdict.equals(Report.word(expected));
    }
  }

  static OrphanReport of(
      String clusterTag, List<Orphan> found, List<Orphan> tried, Map<String, String> left) {
    return new OrphanReport(
        clusterTag,
        found.stream()
            .map(
                orphan ->
                    new Item(
                        Report.word(orphan.kind()),
                        orphan.id(),
                        orphan.name(),
                        Report.word(orphan.verdict()),
                        orphan.evidence(),
                        tried.contains(orphan) && !left.containsKey(orphan.id()),
                        left.getOrDefault(orphan.id(), "")))
            .toList());
  }

  /**
   * Every orphan that was not deleted is a finding, except those that were kept or protected on
   * purpose.
   */
  @Override
  public boolean hasFindings() {
    return orphans.stream()
        .anyMatch(
            item ->
                !item.deleted()
                    && (!(item.has(Orphan.Verdict.KEPT) || item.has(Orphan.Verdict.PROTECTED))
                        || !item.error().isEmpty()));
  }

  @Override
  public void print(Terminal terminal) {
    if (orphans.isEmpty()) {
      terminal.line(Style.GOOD.of("No orphans."));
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
              Style.STRONG.of(item.name())));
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
