package occm.e2e.benchmark.connections;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import occm.e2e.Launch;
import occm.e2e.Rights;
import occm.e2e.benchmark.MeasuredController;
import occm.e2e.benchmark.Table;
import occm.e2e.lab.Lab;

/** Runs each controller in an emptied lab, and prints their lost connections side by side. */
public final class LostConnections {
  private LostConnections() {}

  public static String compare(
      MeasuredController ours, Optional<MeasuredController> peer, Set<Change> chosen) {
    var changes = chosen.stream().sorted().toList();
    try (var lab = new Lab()) {
      try {
        var own =
            run(
                lab,
                ours,
                changes,
                launch ->
                    launch.configured(
                        "[LoadBalancer]", "pod-members=true", "readiness-gates=true"));
        var possible = changes.stream().filter(Change::upstreamCan).toList();
        var peers =
            peer.map(
                upstream -> run(lab, upstream, possible, launch -> launch.rights(Rights.UPSTREAM)));
        var heading = new ArrayList<>(List.of("Connections lost", ours.name()));
        peer.ifPresent(upstream -> heading.add(upstream.name()));
        var runs = Stream.concat(Stream.of(own), peers.stream()).toList();
        return Table.render(heading, changes.stream().map(change -> cells(change, runs)))
            + changes.stream()
                .flatMap(
                    change ->
                        own.note(change).map(note -> "\n" + change.title + ": " + note).stream())
                .collect(joining());
      } finally {
        lab.run("reset");
      }
    }
  }

  private static ControllerRun run(
      Lab lab, MeasuredController measured, List<Change> changes, UnaryOperator<Launch> settings) {
    lab.run("reset");
    var cluster = new LabCluster(lab);
    cluster.prepare();
    var launch =
        lab.controller(_ -> {})
            .binary(measured.binary())
            // The lab's servers admit only each other.
            .configured("[LoadBalancer]", "manage-security-groups=true")
            // Upstream cannot be given another metadata address, so it must not look for one.
            .configured("[Metadata]", "search-order=configDrive")
            .flags("--configure-cloud-routes=false")
            .flags(measured.flags().toArray(String[]::new));
    try (var controller = settings.apply(launch).start()) {
      System.err.printf(
          "%s %s logs to %s%n", Instant.now(), measured.name(), controller.process().logFile());
      var run = new ControllerRun(cluster);
      run.measure(changes);
      return run;
    }
  }

  private static List<String> cells(Change change, List<ControllerRun> runs) {
    return Stream.concat(
            Stream.of(change.title),
            runs.stream().map(run -> run.losses(change).map(Losses::cell).orElse("cannot")))
        .toList();
  }
}
