package occm.e2e.benchmark;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** The options that choose the sizes, the phases and the number of runs. */
final class RunOptions {
  @Option(
      names = "--quick",
      description =
          "Takes under ten minutes: one size (100 Nodes and 20 Services, or 5 and 3 on a real cloud), no idle phase and no untuned peer.")
  private boolean quick;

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

  @Option(names = "--runs", paramLabel = "N", description = "Reports the medians of so many runs.")
  private int runs = 1;

  @Option(
      names = "--phases",
      split = ",",
      paramLabel = "PHASE",
      showDefaultValue = Visibility.NEVER,
      description =
          "Any of ${COMPLETION-CANDIDATES} (all). INITIALISE and CREATE also run if a later one needs them.")
  private List<Phase> phases = new ArrayList<>();

  @Option(
      names = "--repeat",
      split = ",",
      paramLabel = "PHASE",
      showDefaultValue = Visibility.NEVER,
      description = "The phases of the runs after the first (the same as in the first).")
  private List<Phase> repeated = new ArrayList<>();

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

  boolean quick() {
    return quick;
  }

  boolean chooseTheSize() {
    return quick || !nodes.isEmpty() || !services.isEmpty();
  }

  List<Set<Phase>> phasesOfEachRun() {
    if (runs < 1) {
      throw new IllegalArgumentException("--runs must be at least 1.");
    }
    Set<Phase> usual =
        quick ? EnumSet.complementOf(EnumSet.of(Phase.IDLE)) : EnumSet.allOf(Phase.class);
    var first = phases.isEmpty() ? usual : Set.copyOf(phases);
    return IntStream.range(0, runs)
        .mapToObj(run -> run == 0 || repeated.isEmpty() ? first : Set.copyOf(repeated))
        .toList();
  }

  List<Workload> workloads(boolean realCloud) {
    if (nodes.isEmpty() && services.isEmpty()) {
      if (quick) {
        return List.of(realCloud ? workload(0, 5, 3) : workload(0, 100, 20));
      }
      if (realCloud) {
        throw new IllegalArgumentException(
            "A real cloud has no default size. Give --nodes and --services.");
      }
      return List.of(workload(0, 100, 20), workload(1, 1000, 200));
    }
    var nodeCounts = nodes.isEmpty() ? List.of(100) : nodes;
    var serviceCounts = services.isEmpty() ? List.of(20) : services;
    if (nodeCounts.size() != serviceCounts.size()
        || Stream.concat(nodes.stream(), services.stream()).anyMatch(count -> count < 1)) {
      throw new IllegalArgumentException(
          "--nodes and --services must each list one positive number for every size.");
    }
    return IntStream.range(0, nodeCounts.size())
        .mapToObj(size -> workload(size, nodeCounts.get(size), serviceCounts.get(size)))
        .toList();
  }

  private Workload workload(int size, int nodeCount, int serviceCount) {
    int cutOff = cutOffMinutes.get(Math.min(size, cutOffMinutes.size() - 1));
    return new Workload(
        nodeCount, serviceCount, 1, Duration.ofMinutes(idleMinutes), Duration.ofMinutes(cutOff));
  }
}
