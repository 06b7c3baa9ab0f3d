package occm.app.lifecycle;

import java.util.Set;
import occm.app.flags.FlagValues;
import occm.app.flags.Flags;
import occm.app.wiring.Build;
import occm.app.wiring.Controller;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What an operator should know about the flags, logged once. */
final class StartupNotes {
  private static final Logger LOG = LoggerFactory.getLogger(StartupNotes.class);

  private StartupNotes() {}

  static void log(FlagValues flags, Set<Controller> enabled) {
    LOG.info("Starting {} {}", Build.PROGRAM, Build.of(flags).version());
    LOG.debug("Flags: {}", flags.effective());
    if (!flags.ignored().isEmpty()) {
      LOG.info("Ignoring flags that have no effect here: {}", String.join(" ", flags.ignored()));
    }
    if (!flags.refusedUpstream().isEmpty()) {
      LOG.warn(
          "Upstream's controller would not start with: {}. Change that before a rollback.",
          String.join(", ", flags.refusedUpstream()));
    }
    if (enabled.isEmpty()) {
      LOG.warn(
          "No controller is enabled. Add * to {} to run all but those named.", Flags.CONTROLLERS);
    }
    if (enabled.contains(Controller.SERVICE)
        && flags.get(Flags.CLUSTER_NAME).equals("kubernetes")) {
      LOG.warn(
          "The cluster has the default name, so its load balancers are named like those of any other such cluster in the project."
              + " Give a new cluster its own {}.",
          Flags.CLUSTER_NAME);
    }
  }
}
