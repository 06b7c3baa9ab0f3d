package occm.e2e.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import occm.e2e.Folder;
import occm.e2e.Program;

/** The CPU time, memory, threads and sockets of a running process. */
record ProcessStats(long pid) {
  long peakKibibytes() {
    return status("VmHWM");
  }

  /** What a memory limit cannot reclaim. It includes the mapped pages that the process wrote to. */
  long anonymousKibibytes() {
    return status("RssAnon");
  }

  long threads() {
    return status("Threads");
  }

  Duration cpu() {
    return ProcessHandle.of(pid)
        .flatMap(process -> process.info().totalCpuDuration())
        .orElseThrow();
  }

  long sockets() {
    try (var descriptors = Files.list(file("fd"))) {
      return descriptors.filter(ProcessStats::isSocket).count();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Read from a class histogram, which runs a full collection first. */
  long liveHeapBytes() {
    var jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    var total =
        Program.start(
                Folder.create("jcmd"), jcmd.toString(), String.valueOf(pid), "GC.class_histogram")
            .output()
            .strip()
            .lines()
            .toList()
            .getLast();
    return Long.parseLong(total.split("\\s+")[2]);
  }

  private long status(String field) {
    try (var lines = Files.lines(file("status"))) {
      return lines
          .filter(line -> line.startsWith(field + ":"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .findFirst()
          .orElseThrow();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static boolean isSocket(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString().startsWith("socket:");
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }

  private Path file(String name) {
    return Path.of("/proc", String.valueOf(pid), name);
  }
}
