package occm.app.command.orphans;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import occm.app.command.access.Connections;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Style;
import occm.app.command.terminal.Terminal;
import occm.app.flags.CommandFlags;
import occm.app.flags.FlagException;
import occm.app.flags.Flags;
import occm.core.problem.ProblemException;
import occm.octavia.inspect.Orphan;
import occm.octavia.inspect.OrphanSearch;
import occm.octavia.inspect.OrphanSweep;
import occm.octavia.inspect.Scope;
import occm.octavia.model.Tags;

/** Lists orphans. With --delete, deletes the proved ones, or those whose IDs are given. */
public record OrphansCommand(Connections connections, Terminal terminal) {
  public Report run() throws InterruptedException {
    var flags = connections.flags();
    if (!flags.get(CommandFlags.DELETE)
        && (flags.get(CommandFlags.YES) || !flags.operands().isEmpty())) {
      throw new FlagException("IDs and --yes go only with --delete.", "Add it, or leave them out.");
    }
    var scope = scope();
    terminal.progress("Reading the project and the cluster");
    connections.cloud().session().connect();
    var search =
        new OrphanSearch(
            flags.get(Flags.CLUSTER_NAME),
            connections.config(),
            connections.cloud().session().region(),
            connections.clients(),
            scope);
    var found = search.run();
    var chosen = flags.get(CommandFlags.DELETE) ? chosen(found.orphans()) : List.<Orphan>of();
    if (chosen.isEmpty()) {
      return OrphanReport.of(found.clusterTag(), found.orphans(), List.of(), Map.of());
    }
    if (!flags.get(CommandFlags.YES)) {
      confirm(found.clusterTag(), chosen);
    }
    var begun = new AtomicInteger();
    var left =
        new OrphanSweep(search, connections.clients(), connections.time())
            .delete(
                chosen,
                orphan ->
                    terminal.progress(
                        "Deleting %d of %d: %s"
                            .formatted(begun.incrementAndGet(), chosen.size(), orphan.name())));
    return OrphanReport.of(found.clusterTag(), found.orphans(), chosen, left);
  }

  private Scope scope() {
    var flags = connections.flags();
    if (!flags.isGiven(CommandFlags.CLUSTER_TAG)) {
      return new Scope.Live(connections::listOwnCluster, flags.get(CommandFlags.ALL));
    }
    var tag = flags.get(CommandFlags.CLUSTER_TAG);
    if (!flags.get(CommandFlags.ALL)) {
      throw new FlagException(
          "Without the API server, nothing says what Services want.",
          "Leave out --cluster-tag, or add --all if the cluster is being torn down.");
    }
    if (!tag.matches(Tags.CLUSTER_PREFIX + "[0-9a-f-]{36}")) {
      throw new FlagException(
          "\"%s\" is not a cluster's tag.".formatted(tag),
          "It is "
              + Tags.CLUSTER_PREFIX
              + " and a UID, as check prints it and the cluster's load balancers carry it.");
    }
    return new Scope.Departed(tag.substring(Tags.CLUSTER_PREFIX.length()));
  }

  private List<Orphan> chosen(List<Orphan> orphans) {
    var ids = connections.flags().operands();
    if (ids.isEmpty()) {
      return orphans.stream().filter(orphan -> orphan.verdict() == Orphan.Verdict.PROVED).toList();
    }
    return ids.stream()
        .distinct()
        .map(
            id ->
                orphans.stream()
                    .filter(orphan -> orphan.id().equals(id))
                    .findFirst()
                    .orElseThrow(
                        () ->
                            new FlagException(
                                "\"%s\" is not the ID of anything that orphans lists, so nothing was deleted."
                                    .formatted(id),
                                "A Service may want it, or it may be another cluster's.")))
        .toList();
  }

  private void confirm(String clusterTag, List<Orphan> chosen) {
    var aside = terminal.aside();
    var login = connections.cloud().session().connect();
    aside.line(
        Style.STRONG.of(
            "To be deleted from project %s, for the cluster %s:"
                .formatted(
                    login.projectName().isEmpty() ? login.projectId() : login.projectName(),
                    clusterTag)));
    aside.line();
    OrphanReport.of(clusterTag, chosen, List.of(), Map.of()).printItems(aside);
    aside.line();
    var answer =
        terminal.ask(
            "Delete %s? This cannot be undone. [y/N]"
                .formatted(Report.count(chosen.size(), "resource")));
    if (answer.filter(word -> word.matches("(?i)y|yes")).isEmpty()) {
      throw new ProblemException(
          "NotConfirmed",
          "Nothing was deleted.",
          answer.isEmpty() ? "Pass --yes where nobody can answer." : "");
    }
  }
}
