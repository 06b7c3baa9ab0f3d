package occm.app;

import java.util.List;
import occm.app.command.Commands;
import occm.app.command.terminal.Terminal;
import occm.app.flags.FlagReference;
import occm.app.flags.FlagValues;
import occm.app.flags.Flags;
import occm.app.lifecycle.ControllerManager;
import occm.app.lifecycle.ShutdownSignal;
import occm.app.log.Logging;
import occm.app.wiring.Build;
import occm.core.problem.ProblemException;
import occm.core.time.Interruptible;
import occm.core.time.Timekeeper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a command or the controller. The controller exits with 0 when asked to stop, and otherwise
 * with 1.
 */
public final class Main {
  private static final Logger LOG = LoggerFactory.getLogger(Main.class);

  private Main() {}

  public static void main(String[] words) throws InterruptedException {
    // Lets a password in HTTPS_PROXY reach the proxy, which the JDK forbids by default.
    System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    // Lets a request to another address of the API server still carry its name.
    System.getProperties().putIfAbsent("jdk.httpclient.allowRestrictedHeaders", "host");
    var logging = new Logging();
    logging.write(false);
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, bug) -> LOG.error("The thread {} failed", thread.getName(), bug));
    if (Commands.isCommand(List.of(words))) {
      System.exit(new Commands(System.getenv(), Terminal.ofProcess(), logging).run(List.of(words)));
    }
    var shutdown = new ShutdownSignal();
    var main = Thread.currentThread();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                Interruptible.of(
                    () -> {
                      shutdown.requestStop();
                      main.join();
                    })));
    int status = 1;
    try {
      run(FlagValues.parse(List.of(words)), logging, shutdown);
      status = 0;
    } catch (ProblemException expected) {
      LOG.error("{}", expected.problem().message());
    } catch (InterruptedException | RuntimeException | Error bug) {
      LOG.error("The controller failed", bug);
    } finally {
      // exit() would wait for the shutdown hook, which waits for this thread. halt() does not, and
      // it sets the exit code.
      Runtime.getRuntime().halt(status);
    }
  }

  private static void run(FlagValues flags, Logging logging, ShutdownSignal shutdown)
      throws InterruptedException {
    var build = Build.of(flags);
    if (flags.get(Flags.HELP)) {
      System.out.print(FlagReference.help());
    } else if (flags.get(Flags.VERSION).equals("true")) {
      System.out.println(Build.PROGRAM + " " + build.version());
    } else if (flags.get(Flags.VERSION).equals("raw")) {
      System.out.println(
          String.join(
              " ", Build.PROGRAM, build.version(), "java/" + Runtime.version(), build.platform()));
    } else {
      logging.write(flags.get(Flags.LOGGING_FORMAT).equals("json"));
      logging.setVerbosity(flags.get(Flags.VERBOSITY));
      new ControllerManager(flags, System.getenv(), shutdown, Timekeeper.system())
          .run(logging::setVerbosity);
    }
  }
}
