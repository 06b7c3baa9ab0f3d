package occm.app.command.check;

import static java.util.stream.Collectors.joining;

import occm.app.command.access.Connections;
import occm.app.command.terminal.Report;
import occm.app.flags.CommandFlags;
import occm.app.flags.Flags;
import occm.app.wiring.CloudAccess;
import occm.app.wiring.Controller;
import occm.app.wiring.Controllers;
import occm.core.safety.Mode;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigWarning;
import occm.openstack.config.TextFile;

/** Checks cloud.conf and the files that it names, and that the flags agree with them. */
record ConfigCheck(Connections connections, Checklist list) {
  /**
   * Returns whether the files can be used. Throws if one cannot be read at all, so that the exit
   * code is 1 and not 2.
   */
  boolean run() {
    var flags = connections.flags();
    var file = CloudAccess.file(flags);
    TextFile.read(file, Flags.CLOUD_CONFIG.toString());
    var enabled = Controller.enabledBy(flags);
    boolean usable =
        list.run(
            "config",
            check -> {
              // Warnings come first, since a misspelt key often explains a missing one.
              var warnings = CloudConfig.load(file, Controllers.SECTIONS).warnings();
              warnings.forEach(warning -> warn(check, warning));
              connections.cloud().warnings().stream()
                  .filter(warning -> !warnings.contains(warning))
                  .forEach(warning -> warn(check, warning));
              var typos = connections.config().misspeltRestrictions();
              typos.forEach(typo -> check.fail(typo.problem()));
              if (typos.isEmpty()) {
                check.pass(file.toString());
              }
              if (connections.cloud().mode() != Mode.REPAIR) {
                check.warn(
                    "The mode is %s, so the controller holds changes back."
                        .formatted(Report.word(connections.cloud().mode())),
                    "Set mode = repair in [Global] to lift that.");
              }
            });
    if (usable) {
      list.run(
          "flags",
          check -> {
            Controllers.check(enabled, flags, connections.config());
            check.pass(
                "cluster name %s; controllers %s"
                    .formatted(
                        flags.get(Flags.CLUSTER_NAME),
                        enabled.stream()
                            .filter(connections::runs)
                            .map(Controller::alias)
                            .collect(joining(", "))));
          });
    }
    return usable;
  }

  private void warn(Check check, ConfigWarning warning) {
    if (!connections.flags().get(CommandFlags.ROLLBACK)
        || warning.upstream() == ConfigWarning.Upstream.AGREES) {
      check.warn(warning.message(), "");
    }
  }
}
