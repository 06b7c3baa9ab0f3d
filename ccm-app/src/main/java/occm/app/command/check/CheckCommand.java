package occm.app.command.check;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import occm.app.command.access.Connections;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Terminal;
import occm.app.flags.CommandFlags;
import occm.app.flags.FlagValues;
import occm.app.wiring.Controller;
import occm.core.kube.KubeProblems;
import occm.core.model.ClusterView;
import occm.octavia.model.Tags;

/** Runs the checks in order, and skips those that depend on one that failed. */
public final class CheckCommand {
  private final Connections connections;
  private final FlagValues flags;
  private final Checklist list;
  private Optional<ClusterView> cluster = Optional.empty();
  private String clusterTag = "";

  public CheckCommand(Connections connections, Terminal terminal) {
    this.connections = connections;
    this.flags = connections.flags();
    this.list = new Checklist(terminal);
  }

  public Report run() {
    var rights = new RightsCheck(connections);
    if (new ConfigCheck(connections, list).run()) {
      if (!flags.get(CommandFlags.OFFLINE)) {
        online(rights);
      }
      if (flags.get(CommandFlags.ROLLBACK)) {
        list.run(
            "rollback",
            new RollbackCheck(connections, cluster.map(ClusterView::services).orElse(List.of()))
                ::run);
      }
    }
    return new CheckReport(clusterTag, list.lines());
  }

  private void online(RightsCheck rights) {
    var login = new LoginCheck(connections, list);
    boolean loggedIn = login.run();
    boolean neutron = loggedIn && login.neutron();
    boolean octavia = loggedIn && connections.runs(Controller.SERVICE) && login.octavia();
    boolean placed = neutron && new NetworkCheck(connections, list).run();
    if (octavia) {
      placed &= new OctaviaCheck(connections, list).run();
    }
    if (octavia && neutron) {
      list.run("quota", new QuotaCheck(connections)::run);
    }
    if (flags.get(CommandFlags.METADATA)) {
      list.run("metadata", this::metadata);
    }
    if (list.run("kubernetes", this::apiServer)) {
      boolean entitled = list.run("rights", rights::run);
      // Without the right to list, reading the cluster would only repeat the failure of the rights
      // check.
      if (entitled || rights.mayList()) {
        list.run("cluster tag", this::readCluster);
      }
    }
    if (cluster.isPresent() && loggedIn) {
      boolean found = list.run("nodes", new NodeCheck(connections, cluster.get())::run);
      if (found && octavia && placed) {
        list.run("new service", new NewServiceCheck(connections, cluster.get())::run);
      }
    }
  }

  private void metadata(Check check) {
    try {
      var server = connections.cloud().metadata().read();
      check.pass("this is server %s (%s)".formatted(server.uuid(), server.name()));
    } catch (IOException absent) {
      check.fail(
          String.valueOf(absent.getMessage()),
          "Run this on one of the cluster's servers, and check search-order in [Metadata].");
    }
  }

  private void apiServer(Check check) {
    var client = connections.kube().client();
    check.pass(
        "%s at %s"
            .formatted(
                KubeProblems.call("ask for the version", client::getKubernetesVersion)
                    .getGitVersion(),
                client.getMasterUrl()));
  }

  private void readCluster(Check check) {
    var listed = connections.listCluster();
    clusterTag = Tags.CLUSTER_PREFIX + connections.requests(listed).clusterId();
    cluster = Optional.of(listed);
    check.pass(clusterTag);
  }
}
