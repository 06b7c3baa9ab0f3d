package occm.octavia.faults;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import occm.octavia.faults.check.RegionCheck;
import occm.octavia.faults.check.Setup;
import occm.octavia.rig.Cluster;
import occm.sim.Addressing;
import occm.sim.Call;
import occm.sim.Simulator;
import occm.sim.keystone.Accounts;

/**
 * The cloud of {@code [Region "two"]}, with its Node. It runs {@link RegionCheck} on every write.
 */
final class SecondRegion {
  static final String HOST = "two.invalid";
  static final String NODE = "in-two";

  final Simulator cloud;
  final RegionCheck check;
  private final Environment env;

  SecondRegion(Environment env, long seed) {
    this.env = env;
    cloud =
        new Simulator(
            env.time, ~seed, new Addressing("10.2.0.0/20", "10.3.0.0/20", "198.18.0.0/24"));
    cloud.settings().bootTime(Duration.ofSeconds(4)).updateTime(Duration.ofMillis(700));
    if (env.setup.provider() == Setup.Provider.DEFAULT_OVN) {
      cloud.settings().defaultProvider("ovn");
    }
    var other = cloud.accounts().addProject("other", Accounts.Domain.DEFAULT);
    cloud.accounts().grant(cloud.topology().userId(), other.id(), false);
    cloud.nodeNetwork().admitNodePorts(!env.setup.has(Setup.Option.GROUPS));
    var server = cloud.servers().add(NODE);
    env.kube.put(Cluster.nodeOf(server).providerId("openstack://two/" + server.id()));

    check = new RegionCheck(env.cloud, cloud, env.kube, RegionEvent.TRAVELLERS);
    cloud.beforeWrite(env.checker::beforeCloudWrite);
    cloud.afterWrite(call -> env.checker.log("  in region two " + call));
    for (var either : List.of(env.cloud, cloud)) {
      either.beforeWrite(_ -> check.noteWhatServes());
      either.afterWrite(this::afterWrite);
    }
  }

  /** What the node controller, which does not run here, puts on a Node of the first region. */
  static Map<String, String> labelsInFirst(Setup setup) {
    return setup.has(Setup.Option.REGIONS)
        ? Map.of("topology.openstack.org/region", RegionCheck.ONE)
        : Map.of();
  }

  String section(boolean inWrongProject) {
    var section =
        cloud
            .cloudConf()
            .replace("[Global]", "[Region \"two\"]")
            .replace("openstack.invalid", HOST);
    return inWrongProject ? section.replaceAll("tenant-name=.*", "tenant-name=other") : section;
  }

  private void afterWrite(Call call) {
    env.checker.cloudWrites += env.servingIntruder && call.status() < 400 ? 1 : 0;
    env.checker.check(check::checkWrite);
  }
}
