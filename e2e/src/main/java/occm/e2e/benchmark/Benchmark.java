package occm.e2e.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of {@code ./benchmark}. */
@Command(
    name = "./benchmark",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Measures the controller beside upstream's binary, on the simulator.")
public final class Benchmark implements Runnable {
  @Option(names = "--peer", paramLabel = "PATH", description = "Upstream's binary.")
  private @Nullable Path peer;

  @Option(names = "--nodes", description = "Nodes in the cluster.")
  private int nodes = 100;

  @Option(names = "--services", description = "Services, of one port each.")
  private int services = 20;

  @Option(names = "--idle-minutes", description = "The length of the idle phase.")
  private int idleMinutes = 10;

  @Option(names = "--cut-off-minutes", description = "How long a phase may take.")
  private int cutOffMinutes = 20;

  @Option(
      names = "--overlap",
      description = "Runs the contenders at once: quicker, but they compete for the CPU.")
  private boolean overlap;

  @Option(
      names = "--churn-minutes",
      description = "Instead of comparing, watches the controller alone under churn.")
  private int churnMinutes;

  private Benchmark() {}

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Benchmark()).execute(arguments));
  }

  @Override
  public void run() {
    var workload =
        new Workload(
            nodes, services, Duration.ofMinutes(idleMinutes), Duration.ofMinutes(cutOffMinutes));
    var ours = new Contender("Ours", Path.of(System.getProperty("occm.launcher")), List.of());
    if (churnMinutes > 0) {
      Churn.run(ours, workload, Duration.ofMinutes(churnMinutes));
      return;
    }
    if (peer == null || !Files.isExecutable(peer)) {
      throw new CommandLine.ParameterException(
          new CommandLine(this), "--peer must be the path of upstream's binary.");
    }
    var machine = new ReentrantLock(true);
    var runs =
        Stream.of(
                ours,
                new Contender(
                    "Upstream, tuned",
                    peer.toAbsolutePath(),
                    List.of("--concurrent-service-syncs=10", "--concurrent-node-syncs=10")),
                new Contender("Upstream", peer.toAbsolutePath(), List.of()))
            .map(
                contender ->
                    CompletableFuture.supplyAsync(
                        () -> Run.of(contender, workload, overlap ? new ReentrantLock() : machine),
                        task -> new Thread(task).start()))
            .toList();
    System.out.println(
        new Table(workload, runs.stream().map(CompletableFuture::join).toList()).render());
  }
}
