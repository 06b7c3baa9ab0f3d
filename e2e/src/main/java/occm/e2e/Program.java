package occm.e2e;

import static occm.e2e.Polling.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;

/** A child process that logs to a file and cannot outlive this JVM. */
public final class Program implements AutoCloseable {
  /**
   * A shell script that kills the child when its own input closes, as it does when this JVM ends.
   */
  private static final String WATCHDOG = "trap '' INT; read -r _; kill -KILL \"$0\"";

  private final String name;
  private final Process process;
  private final Path log;

  private Program(String name, Process process, Path log) {
    this.name = name;
    this.process = process;
    this.log = log;
  }

  /** Starts a command in {@code folder}. Of this JVM's environment it sees only the PATH. */
  public static Program start(
      Folder folder, List<String> command, Map<String, String> environment) {
    var name = Path.of(command.getFirst()).getFileName().toString();
    try {
      var log = Files.createTempFile(folder.path(), name + "-", ".log");
      var builder = new ProcessBuilder(command).directory(folder.path().toFile());
      builder.environment().keySet().retainAll(Set.of("PATH"));
      builder.environment().put("HOME", folder.path().toString());
      builder.environment().putAll(environment);
      var process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
      process.getOutputStream().close();
      var watchdog = new ProcessBuilder("sh", "-c", WATCHDOG, Long.toString(process.pid())).start();
      var _ = process.onExit().thenRun(() -> watchdog.toHandle().destroyForcibly());
      return new Program(name, process, log);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Cannot start " + name + ". ./test installs and builds all that the tests run.", e);
    }
  }

  public static Program start(Folder folder, String... command) {
    return start(folder, List.of(command), Map.of());
  }

  /** Waits for the end, and returns all that it printed. Fails unless it exits with 0. */
  public String output() {
    if (awaitExit() != 0) {
      throw new IllegalStateException(report());
    }
    return log();
  }

  /** Standard output and error so far. */
  public String log() {
    try {
      return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path logFile() {
    return log;
  }

  /** Its state and the end of its log, for a failure's message. */
  public String report() {
    var lines = log().lines().toList();
    return "%s %s; the end of %s:%n%s"
        .formatted(
            name,
            isAlive() ? "is running" : "exited with " + process.exitValue(),
            log,
            String.join("\n", lines.subList(Math.max(0, lines.size() - 60), lines.size())));
  }

  /** Waits for something that needs this program, and fails at once if it exits first. */
  public void awaitThat(String what, Callable<Boolean> condition) {
    await(what)
        .until(
            () -> {
              boolean wasAlive = isAlive();
              boolean met = condition.call();
              if (!met && !wasAlive) {
                throw new IllegalStateException("Waited until " + what + ", but " + report());
              }
              return met;
            });
  }

  public void awaitLog(String text) {
    awaitThat(name + " logs " + text, () -> log().contains(text));
  }

  public int awaitExit() {
    await(name + " exits").until(() -> !isAlive());
    return process.exitValue();
  }

  /** Waits for the end, however long that takes. */
  public void join() throws InterruptedException {
    process.waitFor();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public long pid() {
    return process.pid();
  }

  /** Sends SIGTERM, and returns the exit code. */
  public int terminate() {
    process.destroy();
    return awaitExit();
  }

  /** Sends SIGKILL, and waits for the end. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
