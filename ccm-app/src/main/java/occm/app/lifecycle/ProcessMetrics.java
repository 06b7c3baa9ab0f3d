package occm.app.lifecycle;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import occm.app.wiring.Build;

/** The process metrics that Kubernetes' components export, and the JVM's heap. */
final class ProcessMetrics {
  private static final Path STATUS = Path.of("/proc/self/status");

  private ProcessMetrics() {}

  static void register(Build build, MeterRegistry registry) {
    var numbers = build.version().substring(1).split("\\.");
    Gauge.builder("kubernetes_build.info", () -> 1)
        .description("The version of this controller.")
        .tags("major", numbers[0], "minor", numbers[1], "git_version", build.version())
        .tags(
            "compiler",
            "javac",
            "platform",
            build.platform(),
            "java_version",
            Runtime.version().toString())
        .register(registry);
    var process = ProcessHandle.current();
    FunctionCounter.builder(
            "process_cpu_seconds",
            process,
            p -> p.info().totalCpuDuration().orElse(Duration.ZERO).toMillis() / 1e3)
        .description("User and system CPU time.")
        .register(registry);
    gauge(
        "process_start_time_seconds",
        "When the process started.",
        () -> process.info().startInstant().orElse(Instant.EPOCH).getEpochSecond(),
        registry);
    var runtime = Runtime.getRuntime();
    gauge(
        "jvm_heap_used_bytes",
        "Heap in use, garbage included.",
        () -> runtime.totalMemory() - runtime.freeMemory(),
        registry);
    gauge(
        "jvm_heap_max_bytes", "The most that the heap may grow to.", runtime::maxMemory, registry);
    if (Files.exists(STATUS)) {
      gauge(
          "process_resident_memory_bytes",
          "Resident memory.",
          () -> 1024 * status("VmRSS:"),
          registry);
      gauge(
          "process_threads",
          "Threads of the operating system.",
          () -> status("Threads:"),
          registry);
      gauge("process_open_fds", "Open files and sockets.", ProcessMetrics::openFiles, registry);
    }
  }

  private static void gauge(
      String name, String help, Supplier<Number> value, MeterRegistry registry) {
    Gauge.builder(name, value).description(help).register(registry);
  }

  private static double status(String label) {
    try (var lines = Files.lines(STATUS)) {
      return lines
          .filter(line -> line.startsWith(label))
          .mapToDouble(line -> Double.parseDouble(line.split("\\s+")[1]))
          .sum();
    } catch (IOException unreadable) {
      return Double.NaN;
    }
  }

  private static double openFiles() {
    try (var files = Files.list(STATUS.resolveSibling("fd"))) {
      return (double) files.count();
    } catch (IOException unreadable) {
      return Double.NaN;
    }
  }
}
