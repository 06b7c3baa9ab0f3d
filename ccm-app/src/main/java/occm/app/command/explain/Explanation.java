package occm.app.command.explain;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import occm.app.command.plan.PlannedStep;
import occm.app.command.terminal.Cell;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Style;
import occm.app.command.terminal.Terminal;
import occm.core.problem.Problem;
import occm.octavia.inspect.Hop;
import occm.octavia.settings.Effective;

/**
 * All that is known of one Service.
 *
 * @param address what its status publishes, or empty
 * @param path empty while it has no load balancer
 * @param unchecked what could not be looked at, and why, or empty
 */
record Explanation(
    String service,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) String region,
    String address,
    List<PathItem> path,
    List<Setting> settings,
    List<PlannedStep> steps,
    List<Problem> errors,
    List<Problem> warnings,
    String unchecked)
    implements Report {
  private static final int MEMBERS_SHOWN = 10;
  private static final int UNSET_PER_LINE = 3;

  record PathItem(
      String kind, String id, String label, String status, String detail, List<PathItem> next) {
    static PathItem of(Hop hop) {
      return new PathItem(
          Report.word(hop.kind()),
          hop.id(),
          hop.label(),
          hop.status(),
          hop.detail(),
          hop.next().stream().map(PathItem::of).toList());
    }

    Style health() {
      return switch (status) {
        case "ONLINE" -> Style.GOOD;
        case "ERROR" -> Style.BAD;
        case "", "NO_MONITOR" -> Style.FAINT;
        default -> Style.NOTABLE;
      };
    }
  }

  record Setting(String name, String value, String source) {
    static Setting of(Effective effective) {
      return new Setting(effective.name(), effective.value(), Report.word(effective.source()));
    }

    boolean byDefault() {
      return source.equals(Report.word(Effective.Source.DEFAULT));
    }
  }

  @Override
  public boolean hasFindings() {
    return !errors.isEmpty() || !steps.isEmpty() || address.isEmpty();
  }

  @Override
  public void print(Terminal terminal) {
    terminal.line(
        Style.STRONG.of(Report.inRegion("Service " + service, region)),
        address.isEmpty() ? Style.NOTABLE.of("<pending>") : Style.PLAIN.of(address));
    heading(terminal, "Path");
    var rows = new ArrayList<List<Cell>>();
    path.forEach(first -> draw(first, "  ", "  ", rows));
    terminal.table(
        rows.isEmpty()
            ? List.of(List.of(Style.PLAIN.of("It has no load balancer.").behind("  ")))
            : rows);
    heading(terminal, "Settings");
    printSettings(terminal);
    if (!steps.isEmpty()) {
      heading(terminal, "Still to do");
      steps.forEach(step -> step.print(terminal));
    }
    if (!errors.isEmpty() || !warnings.isEmpty()) {
      heading(terminal, "Problems");
      terminal.problems(errors, warnings);
    } else if (!hasFindings()) {
      terminal.line();
      terminal.line(Style.GOOD.of("No problem found."));
    }
    if (!unchecked.isEmpty()) {
      terminal.line(Style.FAINT.of(unchecked));
    }
  }

  private static void draw(PathItem item, String margin, String below, List<List<Cell>> rows) {
    var kind = item.kind().replace("_ip", " IP").replace('_', ' ');
    rows.add(
        List.of(
            Style.PLAIN.of(kind + " " + item.label()).behind(margin),
            item.health().of(item.status()),
            Style.FAINT.of(item.detail())));
    // A large pool is cut short, with its failing members first.
    boolean cut =
        item.kind().equals(Report.word(Hop.Kind.POOL)) && item.next().size() > MEMBERS_SHOWN;
    var shown =
        cut
            ? item.next().stream()
                .sorted(comparing(member -> member.health() != Style.BAD))
                .limit(MEMBERS_SHOWN)
                .toList()
            : item.next();
    for (int i = 0; i < shown.size(); i++) {
      boolean last = !cut && i == shown.size() - 1;
      draw(shown.get(i), below + (last ? "└─ " : "├─ "), below + (last ? "   " : "│  "), rows);
    }
    if (cut) {
      rows.add(
          List.of(
              Style.FAINT
                  .of(
                      "and %d more, which -o json lists"
                          .formatted(item.next().size() - MEMBERS_SHOWN))
                  .behind(below + "└─ ")));
    }
  }

  private void printSettings(Terminal terminal) {
    var parts =
        settings.stream()
            .collect(
                Collectors.partitioningBy(
                    setting -> setting.byDefault() && setting.value().isEmpty()));
    terminal.table(
        parts.getOrDefault(false, List.of()).stream()
            .sorted(
                comparing(Setting::byDefault)
                    .thenComparing(Setting::source)
                    .thenComparing(Setting::name))
            .map(
                setting -> {
                  var style = setting.byDefault() ? Style.FAINT : Style.PLAIN;
                  return List.of(
                      style.of(setting.name()).behind("  "),
                      style.of(setting.source()),
                      style.of(setting.value().isEmpty() ? "\"\"" : setting.value()));
                })
            .toList());
    var unset =
        parts.getOrDefault(true, List.of()).stream()
            .map(Setting::name)
            .sorted()
            .gather(Gatherers.windowFixed(UNSET_PER_LINE))
            .toList();
    terminal.table(
        IntStream.range(0, unset.size())
            .mapToObj(
                line ->
                    List.of(
                        Style.FAINT.of(line == 0 ? "unset:" : "").behind("  "),
                        Style.FAINT.of(String.join(", ", unset.get(line)))))
            .toList());
  }

  private static void heading(Terminal terminal, String title) {
    terminal.line();
    terminal.line(Style.STRONG.of(title));
  }
}
