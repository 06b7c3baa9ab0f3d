package occm.e2e.benchmark;

import static occm.e2e.benchmark.Phase.ADD;
import static occm.e2e.benchmark.Phase.CREATE;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Counts our calls for one Service on the simulator: with many ports, and in a project that holds
 * much else. Nothing is timed, so the cases run at once.
 */
final class SingleService {
  private static final int NODES = 20;

  private static final int FOREIGN = 10_000;

  private SingleService() {}

  static String withManyPorts(MeasuredController ours) {
    var sizes = List.of(25, 100);
    var runs = sizes.stream().map(ports -> start(ours, ports, 0)).toList();
    return Table.render(
        List.of("One Service, " + NODES + " Nodes", "Ours"),
        sizes.stream()
            .map(
                ports -> {
                  var calls = calls(runs.get(sizes.indexOf(ports)), ADD);
                  return List.of(
                      "%s, %d ports".formatted(Row.calls(ADD).title(), ports), calls.show(0));
                }));
  }

  static String amongForeignResources(MeasuredController ours) {
    var empty = start(ours, 1, 0);
    var full = start(ours, 1, FOREIGN);
    return Table.render(
        List.of(
            "One Service, " + NODES + " Nodes",
            "Empty project",
            Figure.exactly(FOREIGN).show(0) + " foreign load balancers, ports and floating IPs"),
        Stream.of(CREATE, ADD)
            .map(
                phase ->
                    List.of(
                        Row.calls(phase).title(),
                        calls(empty, phase).show(0),
                        calls(full, phase).show(0))));
  }

  private static CompletableFuture<Result> start(MeasuredController ours, int ports, int foreign) {
    return new RunScheduler(() -> new SimulatedCloud(foreign), List.of(Set.of(ADD)))
        .alongside(ours, new Workload(NODES, 1, ports, Duration.ZERO, Duration.ofMinutes(10)));
  }

  private static Figure calls(CompletableFuture<Result> run, Phase phase) {
    return run.join()
        .of(phase)
        .orElseThrow(() -> new IllegalStateException("Ours did not get to " + phase.title + "."))
        .calls();
  }
}
