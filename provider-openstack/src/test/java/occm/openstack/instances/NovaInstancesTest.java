package occm.openstack.instances;

import static occm.core.rig.NodeDraft.aNode;
import static occm.sim.http.Service.COMPUTE;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.node.Instance;
import occm.core.node.Instances;
import occm.core.node.Lookup;
import occm.core.node.Power;
import occm.openstack.SimulatedCloud;
import occm.openstack.network.Networks;
import occm.sim.Fault;
import occm.sim.Simulator;
import occm.sim.Topology;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NovaInstancesTest {
  @AutoClose private final SimulatedCloud cloud = new SimulatedCloud();
  private final Simulator sim = cloud.sim;

  private Instances instances(boolean regional) {
    var settings =
        new NovaInstances.Settings(new AddressRules(true, Set.of(), Set.of(), List.of()), regional);
    return new NovaInstances(
        settings,
        cloud.session,
        new Networks(cloud.session, cloud.time),
        new LocalServer("", Optional::empty),
        cloud.time);
  }

  private Lookup<Instance> lookUp(String name) {
    return instances(false).describe(List.of(named(name))).get(named(name));
  }

  private Instance describe(String name) {
    return ((Lookup.Found<Instance>) lookUp(name)).value();
  }

  private String flavor(String name) {
    return sim.admin()
        .post(COMPUTE, "flavors", object("flavor", object("name", name)))
        .at("/flavor/id")
        .asString();
  }

  @Test
  void aServerGivesItsIdTypeZoneRegionHostAndAddresses() {
    var server =
        sim.servers()
            .add(
                object(
                    "name",
                    "w",
                    "availability_zone",
                    "Zone A",
                    "accessIPv4",
                    "198.51.100.1",
                    "metadata",
                    object("hostname", "h", "other", "x")));
    var host = sim.tenant().get(COMPUTE, "servers/" + server.id()).at("/server/hostId").asString();
    assertThat(host).isNotEmpty();
    assertThat(describe("w"))
        .isEqualTo(
            new Instance(
                server.providerId(),
                "m1.tiny",
                "Zone-A",
                Topology.REGION,
                Map.of("topology.openstack.org/host-id", host),
                List.of(
                    new NodeAddress("InternalIP", server.address()),
                    new NodeAddress("ExternalIP", "198.51.100.1"),
                    new NodeAddress("Hostname", "h"))));
  }

  @Test
  void theRegionalFormIsWrittenOnlyIfAskedFor() {
    var server = sim.servers().add("w");
    assertThat(
            instances(true).describe(List.of(named("w"))).get(named("w")).map(Instance::providerId))
        .isEqualTo(new Lookup.Found<>("openstack://" + Topology.REGION + "/" + server.id()));
  }

  @Test
  void aFlavorWhoseNameIsNoLabelValueGivesItsId() {
    var id = flavor("2 vCPU");
    sim.servers().add(object("name", "w", "flavorRef", id));
    assertThat(describe("w").type()).isEqualTo(id);
  }

  @Test
  void aDeletedFlavorGivesItsOldNameOrElseItsId() {
    var id = flavor("retired");
    sim.servers().add(object("name", "w", "flavorRef", id));
    sim.admin().delete(COMPUTE, "flavors/" + id);
    assertThat(describe("w").type()).isEqualTo("retired");
    sim.settings().novaMinorVersion(38);
    assertThat(describe("w").type()).isEqualTo(id);
  }

  @Test
  void aPassingFlavorFailureDelaysInitialisationButNotAddresses() {
    sim.servers().add("w");
    sim.faults().always(call -> call.is("GET", "flavors/*"), new Fault.GatewayPage(404));
    assertThat(lookUp("w")).isInstanceOf(Lookup.Unknown.class);
    assertThat(instances(false).addresses(List.of(named("w"))).values())
        .singleElement()
        .isInstanceOf(Lookup.Found.class);
  }

  @Test
  void trunkSubportsAreIncludedOrTheLookupFails() {
    var server = sim.servers().add("w");
    var subport =
        sim.tenant()
            .post(
                NETWORK,
                "ports",
                object("port", object("network_id", sim.topology().storageNetworkId())))
            .path("port");
    sim.tenant()
        .post(
            NETWORK,
            "trunks",
            object(
                "trunk",
                object(
                    "port_id",
                    server.portIds().getFirst(),
                    "sub_ports",
                    List.of(
                        object(
                            "port_id",
                            subport.path("id").asString(),
                            "segmentation_type",
                            "vlan",
                            "segmentation_id",
                            7)))));
    assertThat(describe("w").addresses())
        .extracting(NodeAddress::address)
        .containsExactly(server.address(), subport.at("/fixed_ips/0/ip_address").asString());

    sim.faults()
        .always(
            call -> call.is("GET", "ports") && call.query().startsWith("id="),
            new Fault.GatewayPage(404));
    assertThat(lookUp("w")).isInstanceOf(Lookup.Unknown.class);
  }

  @ParameterizedTest
  @CsvSource({
    "OFF, SHUTOFF SHELVED SHELVED_OFFLOADED",
    "OFF_UNCONFIRMED, SOFT_DELETED",
    "ON, ACTIVE BUILD ERROR HARD_REBOOT MIGRATING PASSWORD PAUSED REBOOT REBUILD RESCUE RESIZE",
    "ON, REVERT_RESIZE SUSPENDED UNKNOWN VERIFY_RESIZE"
  })
  void onlyAStoppedShelvedOrSoftDeletedServerCountsAsShutDown(Power power, String statuses) {
    var server = sim.servers().add("w");
    var node = aNode("w").providerId(server.providerId()).build();

    for (var status : statuses.split(" ")) {
      sim.servers().setStatus(server.id(), status);
      assertThat(instances(false).power(List.of(node)).values())
          .as(status)
          .containsExactly(new Lookup.Found<>(power));
    }
  }

  @Test
  void threeHundredNodesCostSixCalls() {
    var nodes =
        IntStream.range(0, 300).mapToObj(i -> named(sim.servers().add("w" + i).name())).toList();
    assertThat(instances(false).describe(nodes).values())
        .hasSize(300)
        .allMatch(Lookup.Found.class::isInstance);
    assertThat(sim.calls().count(call -> !call.isLogin() && !call.path().isEmpty())).isEqualTo(6);
  }

  private static Node named(String name) {
    return aNode(name).providerId("").build();
  }
}
