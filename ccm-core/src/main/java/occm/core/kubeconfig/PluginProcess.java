package occm.core.kubeconfig;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import occm.core.problem.ProblemException;
import occm.core.text.Printable;

/** One run of an exec plugin. Its output holds credentials, so only its standard error is shown. */
final class PluginProcess {
  private static final int MOST_BYTES = 1 << 20;
  private static final int LONGEST_QUOTE = 1000;
  // A child of the plugin may hold its pipes open after it has ended.
  private static final Duration DRAIN = Duration.ofSeconds(5);

  private PluginProcess() {}

  /** Returns its standard output, or throws a {@link KubeconfigException}. */
  static String run(ProcessBuilder plugin, Duration timeout, Optional<String> installHint) {
    var subject = "The exec plugin " + plugin.command().getFirst();
    try {
      var process = plugin.start();
      process.getOutputStream().close();
      var output = read(process.getInputStream());
      var errors = read(process.getErrorStream());
      boolean ended = false;
      try {
        ended = process.waitFor(timeout);
      } finally {
        // Process.destroy would also close the pipes, and lose what it has said.
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
      }
      if (ended && process.exitValue() == 0) {
        return textOf(output);
      }
      var said = Printable.line(textOf(errors), LONGEST_QUOTE);
      throw new KubeconfigException(
          subject
              + (ended ? " exited with " + process.exitValue() : " did not end in time")
              + (said.isEmpty() ? "." : ", and said: \"" + said + "\"."),
          "Try it with kubectl.");
    } catch (IOException _) {
      throw new KubeconfigException(
          subject + " cannot be run.",
          installHint
              .map(hint -> Printable.line(hint, LONGEST_QUOTE))
              .orElse("Install it, or correct exec.command."));
    } catch (InterruptedException _) {
      throw ProblemException.stopping();
    }
  }

  /** On a platform thread, since reading a pipe would hold a virtual thread's carrier. */
  private static Future<byte[]> read(InputStream pipe) {
    var reading =
        new FutureTask<>(
            () -> {
              try (pipe) {
                var kept = pipe.readNBytes(MOST_BYTES);
                pipe.transferTo(OutputStream.nullOutputStream());
                return kept;
              }
            });
    Thread.ofPlatform().daemon().name("exec-plugin").start(reading);
    return reading;
  }

  private static String textOf(Future<byte[]> reading) throws InterruptedException {
    try {
      return new String(reading.get(DRAIN.toSeconds(), TimeUnit.SECONDS), StandardCharsets.UTF_8);
    } catch (ExecutionException | TimeoutException _) {
      return "";
    }
  }
}
