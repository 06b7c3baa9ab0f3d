package occm.e2e.benchmark;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import occm.e2e.Repository;
import occm.e2e.benchmark.connections.Change;
import occm.e2e.benchmark.connections.LostConnections;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command line of {@code ./benchmark}. */
@Command(
    name = "./benchmark",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false,
    description = "Measures the controller beside upstream's binary, on the simulator.")
public final class Benchmark implements Callable<Integer> {
  private enum Part {
    SIZES,
    PORTS,
    FOREIGN,
    CONNECTIONS
  }

  @Option(
      names = "--peer",
      paramLabel = "PATH",
      description = "Upstream's binary. Without it, only ours is measured.")
  private @Nullable Path peer;

  @Option(
      names = "--native",
      paramLabel = "PATH",
      description = "What ./build --native made, to be measured beside the JVM.")
  private @Nullable Path nativeBinary;

  @Option(
      names = "--untuned",
      arity = "1",
      paramLabel = "true|false",
      showDefaultValue = Visibility.NEVER,
      description =
          "Whether the peer also runs with its defaults (true, except on a real cloud or with --quick).")
  private @Nullable Boolean untuned;

  @Option(
      names = "--parts",
      split = ",",
      paramLabel = "PART",
      showDefaultValue = Visibility.NEVER,
      description =
          "SIZES compares at each size. PORTS and FOREIGN count our calls for one Service on the simulator, with many ports and among foreign resources. CONNECTIONS counts the connections that changes cost; it needs --lab, and empties the lab. (The first three, or only SIZES if a size is chosen.)")
  private List<Part> parts = new ArrayList<>();

  @Option(
      names = "--changes",
      split = ",",
      paramLabel = "CHANGE",
      showDefaultValue = Visibility.NEVER,
      description = "The rows of CONNECTIONS: any of ${COMPLETION-CANDIDATES} (all).")
  private List<Change> changes = new ArrayList<>();

  @Mixin private RunOptions options = new RunOptions();

  @Option(
      names = "--overlap",
      description = "Runs the controllers at once: quicker, but they compete for the CPU.")
  private boolean overlap;

  @Option(names = "--chart", paramLabel = "FILE", description = "Draws the ratios, as SVG.")
  private @Nullable Path chart;

  @Option(
      names = "--churn-minutes",
      description =
          "Instead of comparing, watches the controller alone under churn, at the first size.")
  private int churnMinutes;

  @ArgGroup(
      exclusive = false,
      heading =
          "%nOn the real cloud that the OS_ variables name, where it boots a server for each Node:%n")
  private RealCloud.@Nullable Servers real;

  private Benchmark() {}

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    List<Workload> workloads;
    List<Set<Phase>> runs;
    try {
      workloads =
          chosen(Part.SIZES) || churnMinutes > 0 ? options.workloads(real != null) : List.of();
      runs = options.phasesOfEachRun();
    } catch (IllegalArgumentException refused) {
      throw usage(String.valueOf(refused.getMessage()));
    }
    var ours = MeasuredController.ours(Path.of(System.getProperty("occm.launcher")));
    if (churnMinutes > 0) {
      try (var cloud = cloud()) {
        Churn.run(ours, workloads.getFirst(), cloud, Duration.ofMinutes(churnMinutes));
      }
      return 0;
    }
    if (peer != null && !Files.isExecutable(peer)) {
      throw usage("--peer must be the path of upstream's binary.");
    }
    if (nativeBinary != null
        && !(Files.isExecutable(nativeBinary) && Repository.isNative(nativeBinary))) {
      throw usage("--native must be the path that ./build --native printed.");
    }
    if (chosen(Part.CONNECTIONS) && real == null) {
      throw usage("CONNECTIONS runs in the lab. Give --lab as the first argument.");
    }
    if (chosen(Part.SIZES)) {
      report(compare(ours, workloads, new RunScheduler(this::cloud, runs)));
    }
    if (chosen(Part.PORTS)) {
      System.out.println(SingleService.withManyPorts(ours));
    }
    if (chosen(Part.FOREIGN)) {
      System.out.println(SingleService.amongForeignResources(ours));
    }
    if (chosen(Part.CONNECTIONS)) {
      System.out.println(
          LostConnections.compare(
              ours,
              Optional.ofNullable(peer)
                  .map(path -> MeasuredController.tuned(path.toAbsolutePath())),
              Set.copyOf(changes.isEmpty() ? List.of(Change.values()) : changes)));
    }
    return 0;
  }

  private boolean chosen(Part part) {
    return parts.isEmpty()
        ? part == Part.SIZES || (part != Part.CONNECTIONS && !options.chooseTheSize())
        : parts.contains(part);
  }

  private void report(List<Comparison> comparisons) throws IOException {
    for (var comparison : comparisons) {
      System.out.println(Table.of(comparison));
      if (real == null) {
        System.out.printf(
            "The delays and the default caps allow no less than %s s to create the Services, and %s s to delete them.%n%n",
            Figure.seconds(comparison.workload().leastTimeToCreate(), false).show(1),
            Figure.seconds(comparison.workload().leastTimeToDelete(), false).show(1));
      }
    }
    if (comparisons.size() > 1) {
      System.out.println(Table.growth(comparisons.getFirst(), comparisons.getLast()));
    }
    if (chart != null) {
      Files.writeString(chart, Chart.of(comparisons));
    }
  }

  private List<Comparison> compare(
      MeasuredController ours, List<Workload> workloads, RunScheduler scheduler) {
    var builds = new ArrayList<>(List.of(ours));
    if (nativeBinary != null) {
      builds.add(MeasuredController.ours(nativeBinary.toAbsolutePath()));
    }
    var runs = new ArrayList<List<CompletableFuture<Result>>>();
    for (var workload : workloads) {
      var ofSize = new ArrayList<CompletableFuture<Result>>();
      builds.forEach(build -> ofSize.add(start(scheduler, build, workload)));
      if (peer != null) {
        ofSize.add(start(scheduler, MeasuredController.tuned(peer.toAbsolutePath()), workload));
      }
      if (peer != null && requireNonNullElse(untuned, real == null && !options.quick())) {
        var serial = MeasuredController.untuned(peer.toAbsolutePath());
        // On a real cloud even the untuned peer would slow the others, so it too runs alone.
        ofSize.add(
            real == null
                ? scheduler.alongside(serial, workload)
                : start(scheduler, serial, workload));
      }
      runs.add(ofSize);
    }
    // If one controller's run fails, the others must still clean up before the program exits.
    CompletableFuture.allOf(
            runs.stream().flatMap(List::stream).toArray(CompletableFuture<?>[]::new))
        .join();
    return IntStream.range(0, workloads.size())
        .mapToObj(
            size -> {
              var results = runs.get(size).stream().map(CompletableFuture::join).toList();
              return new Comparison(
                  workloads.get(size),
                  results.subList(0, builds.size()),
                  results.subList(builds.size(), results.size()));
            })
        .toList();
  }

  private CompletableFuture<Result> start(
      RunScheduler scheduler, MeasuredController measured, Workload workload) {
    return overlap ? scheduler.alongside(measured, workload) : scheduler.alone(measured, workload);
  }

  private Cloud cloud() {
    return real == null ? new SimulatedCloud(0) : new RealCloud(real);
  }

  private ParameterException usage(String message) {
    return new ParameterException(new CommandLine(this), message);
  }
}
