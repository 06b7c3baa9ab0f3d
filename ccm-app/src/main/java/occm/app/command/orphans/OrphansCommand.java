package occm.app.command.orphans;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.partitioningBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import occm.app.command.access.Connections;
import occm.app.command.access.RegionConnection;
import occm.app.command.access.RegionFailures;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Style;
import occm.app.command.terminal.Terminal;
import occm.app.flags.CommandFlags;
import occm.app.flags.FlagException;
import occm.app.flags.Flags;
import occm.app.wiring.Controller;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.octavia.inspect.Orphan;
import occm.octavia.inspect.OrphanSearch;
import occm.octavia.inspect.OrphanSweep;
import occm.octavia.inspect.Scope;
import occm.octavia.model.stored.Tags;

/** Lists orphans. With --delete, deletes the proved ones, or those whose IDs are given. */
public record OrphansCommand(Connections connections, Terminal terminal) {
  /** One region's search, and what it found. */
  private record Searched(
      RegionConnection region, OrphanSearch search, String clusterTag, List<Orphan> orphans) {
    List<Orphan> among(List<Orphan> chosen) {
      return chosen.stream().filter(orphans::contains).toList();
    }
  }

  public Report run() throws InterruptedException {
    var flags = connections.flags();
    if (!flags.get(CommandFlags.DELETE)
        && (flags.get(CommandFlags.YES) || !flags.operands().isEmpty())) {
      throw new FlagException("IDs and --yes go only with --delete.", "Add it, or leave them out.");
    }
    var departed = departed();
    terminal.progress("Reading the project and the cluster");
    var failures = new RegionFailures();
    var searched =
        connections.regions().stream()
            .flatMap(region -> failures.attempt(region, () -> search(region, departed)).stream())
            .toList();
    var errors = List.copyOf(failures.byRegion().values());
    if (searched.isEmpty()) {
      throw new ProblemException(errors.getFirst());
    }
    var clusterTag = searched.getFirst().clusterTag();
    var found = searched.stream().flatMap(one -> one.orphans().stream()).toList();
    var chosen = flags.get(CommandFlags.DELETE) ? chosen(found) : List.<Orphan>of();
    if (!chosen.isEmpty() && !flags.get(CommandFlags.YES)) {
      confirm(clusterTag, searched, chosen);
    }
    var begun = new AtomicInteger();
    var items = new ArrayList<OrphanReport.Item>();
    for (var one : searched) {
      var byIsRoute =
          one.among(chosen).stream()
              .collect(partitioningBy(orphan -> orphan.kind() == Orphan.Kind.ROUTE));
      var left =
          new HashMap<>(
              new OrphanSweep(one.search(), one.region().clients(), connections.time())
                  .delete(
                      byIsRoute.getOrDefault(false, List.of()),
                      orphan ->
                          terminal.progress(
                              "Deleting %d of %d: %s"
                                  .formatted(
                                      begun.incrementAndGet(), chosen.size(), orphan.name()))));
      var routes = byIsRoute.getOrDefault(true, List.of());
      if (!routes.isEmpty()) {
        terminal.progress("Removing " + Report.count(routes.size(), "route"));
        left.putAll(routesOf(one.region()).delete(routes));
      }
      items.addAll(OrphanReport.items(one.region().label(), one.orphans(), chosen, left));
    }
    return new OrphanReport(clusterTag, items, errors);
  }

  /** Regions may share a Neutron, so the Services of all regions count in each. */
  private Searched search(RegionConnection region, Optional<Scope> departed) {
    var flags = connections.flags();
    region.session().connect();
    var scope =
        departed.orElseGet(
            () ->
                new Scope.Live(
                    () -> region.part(region.listOwnCluster()).served(),
                    flags.get(CommandFlags.ALL)));
    var search =
        new OrphanSearch(
            flags.get(Flags.CLUSTER_NAME), region.config(), region.name(), region.clients(), scope);
    var result = search.run();
    var routes =
        flags.get(CommandFlags.ALL) && region.runs(Controller.ROUTE)
            ? routesOf(region).find()
            : List.<Orphan>of();
    var orphans =
        Stream.concat(result.orphans().stream(), routes.stream())
            .sorted(comparing(Orphan::verdict));
    return new Searched(region, search, result.clusterTag(), orphans.toList());
  }

  private OrphanRoutes routesOf(RegionConnection region) {
    var flags = connections.flags();
    return new OrphanRoutes(
        region, flags.get(Flags.CLUSTER_CIDR), flags.isGiven(CommandFlags.CLUSTER_TAG));
  }

  private Optional<Scope> departed() {
    var flags = connections.flags();
    if (!flags.isGiven(CommandFlags.CLUSTER_TAG)) {
      return Optional.empty();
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
    return Optional.of(new Scope.Departed(tag.substring(Tags.CLUSTER_PREFIX.length())));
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

  private void confirm(String clusterTag, List<Searched> searched, List<Orphan> chosen) {
    var aside = terminal.aside();
    for (var one : searched.stream().filter(each -> !each.among(chosen).isEmpty()).toList()) {
      var login = one.region().session().connect();
      var project = login.projectName().isEmpty() ? login.projectId() : login.projectName();
      aside.line(
          Style.STRONG.of(
              "To be deleted from project %s, for the cluster %s:"
                  .formatted(Report.inRegion(project, one.region().label()), clusterTag)));
      aside.line();
      new OrphanReport(
              clusterTag, OrphanReport.items("", one.among(chosen), List.of(), Map.of()), List.of())
          .printItems(aside);
      aside.line();
    }
    var answer =
        terminal.ask(
            "Delete %s? This cannot be undone. [y/N]"
                .formatted(Report.count(chosen.size(), "resource")));
    if (answer.filter(word -> word.matches("(?i)y|yes")).isEmpty()) {
      throw new ProblemException(
          Reason.NOT_CONFIRMED,
          "Nothing was deleted.",
          answer.isEmpty() ? "Pass --yes where nobody can answer." : "");
    }
  }
}
