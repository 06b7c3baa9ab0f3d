package occm.app.command.check;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import occm.app.command.access.Connections;
import occm.app.command.access.RegionConnection;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Terminal;
import occm.app.flags.CommandFlags;
import occm.app.flags.FlagValues;
import occm.app.wiring.Controller;
import occm.core.kube.KubePath;
import occm.core.kube.KubeProblems;
import occm.core.model.ClusterView;
import occm.octavia.model.stored.Tags;
import occm.openstack.regions.NodeRegionPlanner;

/** Runs the checks in order, and skips those that depend on one that failed. */
public final class CheckCommand {
  private final Connections connections;
  private final FlagValues flags;
  private final Checklist list;
  private Optional<ClusterView> cluster = Optional.empty();
  private String clusterTag = "";
  private boolean octaviaAnswers;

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
        list.run("rollback", new RollbackCheck(connections, cluster, octaviaAnswers)::run);
      }
    }
    return new CheckReport(clusterTag, list.lines());
  }

  private void online(RightsCheck rights) {
    var withCluster = connections.regions().stream().map(this::checkCloud).toList();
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
    cluster.ifPresent(
        listed -> {
          withCluster.forEach(rest -> rest.accept(listed));
          list.run("node regions", check -> nodeRegions(check, listed));
        });
  }

  /** Returns the region's checks that need the cluster too. */
  private Consumer<ClusterView> checkCloud(RegionConnection region) {
    var own = list.in(region);
    var login = new LoginCheck(region, own);
    if (!login.run()) {
      return _ -> {};
    }
    boolean neutron = login.neutron();
    boolean octavia = region.runs(Controller.SERVICE) && login.octavia();
    var classes = new ClassRegions(connections.regions()).of(region);
    boolean placed = neutron && new NetworkCheck(region, own, classes).run();
    boolean offered = octavia && new OctaviaCheck(region, own).run();
    if (octavia && neutron) {
      octaviaAnswers = true;
      own.run("quota", new QuotaCheck(region)::run);
    }
    return listed -> {
      if (own.run("nodes", new NodeCheck(region, listed)::run) && placed && offered) {
        own.run("new service", new NewServiceCheck(region, listed, classes)::run);
      }
    };
  }

  private void nodeRegions(Check check, ClusterView listed) {
    connections
        .findRegions(listed)
        .forEach(
            (node, decision) -> {
              if (decision instanceof NodeRegionPlanner.Decision.Refuse(var why)) {
                check.fail("Node " + node.name() + ": " + why.cause(), why.fix());
              } else if (decision instanceof NodeRegionPlanner.Decision.Place(var region)) {
                check.pass("Node %s has its server in %s".formatted(node.name(), region));
              }
            });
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
                KubeProblems.call("ask for the version", () -> client.get(new KubePath("version")))
                    .path("gitVersion")
                    .asString(""),
                client.server()));
  }

  private void readCluster(Check check) {
    var listed = connections.listCluster();
    clusterTag =
        Tags.CLUSTER_PREFIX + connections.regions().getFirst().requests(listed).clusterId();
    cluster = Optional.of(listed);
    check.pass(clusterTag);
  }
}
