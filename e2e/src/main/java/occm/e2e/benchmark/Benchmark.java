package occm.e2e.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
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
  @Option(
      names = "--peer",
      paramLabel = "PATH",
      description = "Upstream's binary. Without it, only ours is measured.")
  private @Nullable Path peer;

  @Option(
      names = "--nodes",
      split = ",",
      paramLabel = "N",
      showDefaultValue = Visibility.NEVER,
      description = "Nodes at each size (100,1000 if neither this nor --services is given).")
  private List<Integer> nodes = new ArrayList<>();

  @Option(
      names = "--services",
      split = ",",
      paramLabel = "N",
      showDefaultValue = Visibility.NEVER,
      description = "Services at each size (20,200 likewise).")
  private List<Integer> services = new ArrayList<>();

  @Option(names = "--idle-minutes", description = "The length of the idle phase.")
  private int idleMinutes = 10;

  @Option(
      names = "--cut-off-minutes",
      split = ",",
      paramLabel = "N",
      defaultValue = "20,2",
      description =
          "How long a phase may take at each size. Creating gets twice its least time on top.")
  private List<Integer> cutOffMinutes = new ArrayList<>();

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
    System.exit(new CommandLine(new Benchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    var workloads = workloads();
    var ours = MeasuredController.ours(Path.of(System.getProperty("occm.launcher")));
    if (churnMinutes > 0) {
      Churn.run(ours, workloads.getFirst(), cloud(), Duration.ofMinutes(churnMinutes));
      return 0;
    }
    if (peer != null && !Files.isExecutable(peer)) {
      throw usage("--peer must be the path of upstream's binary.");
    }
    var comparisons = compare(ours, workloads);
    for (var comparison : comparisons) {
      System.out.println(Table.of(comparison));
      if (real == null) {
        System.out.printf(
            "The delays and the default caps allow no less than %s s to create the Services.%n%n",
            Figure.seconds(comparison.workload().leastTimeToCreate(), false).show(1));
      }
    }
    if (comparisons.size() > 1) {
      System.out.println(Table.growth(comparisons.getFirst(), comparisons.getLast()));
    }
    if (chart != null) {
      Files.writeString(chart, Chart.of(comparisons));
    }
    return 0;
  }

  private List<Comparison> compare(MeasuredController ours, List<Workload> workloads) {
    var scheduler = new RunScheduler(this::cloud);
    var runs = new ArrayList<List<CompletableFuture<Result>>>();
    for (var workload : workloads) {
      var ofSize = new ArrayList<>(List.of(start(scheduler, ours, workload)));
      if (peer != null) {
        ofSize.add(start(scheduler, MeasuredController.tuned(peer.toAbsolutePath()), workload));
        var untuned = MeasuredController.untuned(peer.toAbsolutePath());
        // On a real cloud even the untuned peer would slow the others, so it too runs alone.
        ofSize.add(
            real == null
                ? scheduler.alongside(untuned, workload)
                : start(scheduler, untuned, workload));
      }
      runs.add(ofSize);
    }
    return IntStream.range(0, workloads.size())
        .mapToObj(
            size ->
                new Comparison(
                    workloads.get(size),
                    runs.get(size).stream().map(CompletableFuture::join).toList()))
        .toList();
  }

  private CompletableFuture<Result> start(
      RunScheduler scheduler, MeasuredController measured, Workload workload) {
    return overlap ? scheduler.alongside(measured, workload) : scheduler.alone(measured, workload);
  }

  private List<Workload> workloads() {
    if (nodes.isEmpty() && services.isEmpty()) {
      if (real != null) {
        throw usage("A real cloud has no default size. Give --nodes and --services.");
      }
      return List.of(workload(0, 100, 20), workload(1, 1000, 200));
    }
    var nodeCounts = nodes.isEmpty() ? List.of(100) : nodes;
    var serviceCounts = services.isEmpty() ? List.of(20) : services;
    if (nodeCounts.size() != serviceCounts.size()
        || Stream.concat(nodes.stream(), services.stream()).anyMatch(count -> count < 1)) {
      throw usage("--nodes and --services must each list one positive number for every size.");
    }
    return IntStream.range(0, nodeCounts.size())
        .mapToObj(size -> workload(size, nodeCounts.get(size), serviceCounts.get(size)))
        .toList();
  }

  private Workload workload(int size, int nodeCount, int serviceCount) {
    int cutOff = cutOffMinutes.get(Math.min(size, cutOffMinutes.size() - 1));
    return new Workload(
        nodeCount, serviceCount, Duration.ofMinutes(idleMinutes), Duration.ofMinutes(cutOff));
  }

  private Cloud cloud() {
    return real == null ? new SimulatedCloud() : new RealCloud(real);
  }

  private ParameterException usage(String message) {
    return new ParameterException(new CommandLine(this), message);
  }
}
