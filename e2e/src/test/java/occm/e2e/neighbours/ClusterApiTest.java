package occm.e2e.neighbours;

import static java.util.stream.Collectors.toSet;
import static occm.e2e.NewNode.aNode;
import static occm.e2e.NewService.aService;
import static occm.e2e.Polling.await;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.NodeAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import occm.e2e.Folder;
import occm.e2e.Inventory;
import occm.e2e.Testbed;
import occm.sim.Server;
import occm.sim.Topology;
import occm.sim.rest.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A cluster as Azimuth configures it and as Cluster API upgrades it. */
class ClusterApiTest {
  @RegisterExtension final Testbed bed = new Testbed();

  private final Set<String> directPorts = new HashSet<>();

  private String azimuthConfig() {
    var ids = bed.cloud().topology();
    var clouds =
        """
        clouds:
          openstack:
            auth_type: v3applicationcredential
            auth:
              auth_url: %s
              application_credential_id: "%s"
              application_credential_secret: "%s"
            region_name: RegionOne
            interface: public
            identity_api_version: 3
        """
            .formatted(bed.cloud().authUrl(), ids.applicationCredentialId(), Topology.PASSWORD);
    return """
        [Global]
        use-clouds=true
        clouds-file=%s
        cloud=openstack
        tls-insecure=true
        [Networking]
        internal-network-name=private
        [LoadBalancer]
        floating-network-id=%s
        manage-security-groups=true
        [BlockStorage]
        ignore-volume-az=true
        """
        .formatted(Folder.create("azimuth").write("clouds.yaml", clouds), ids.publicNetworkId());
  }

  /** The SR-IOV port comes first, so that its address would too. */
  private Server machine(String name, String region) {
    var cloud = bed.cloud();
    var fields =
        """
        {"port": {"network_id": "%s", "binding:vnic_type": "direct", "port_security_enabled": false}}"""
            .formatted(cloud.topology().storageNetworkId());
    var direct = cloud.tenant().post(NETWORK, "ports", fields).at("/port/id").asString();
    directPorts.add(direct);
    var networks =
        List.of(
            Json.object("port", direct), Json.object("uuid", cloud.topology().privateNetworkId()));
    var server = cloud.servers().add(Json.object("name", name, "networks", networks));
    var providerId = "openstack://" + region + "/" + server.id();
    aNode(name).providerId(providerId).createIn(bed.kube());
    var node = bed.awaitInitialised(name);
    assertThat(node.getSpec().getProviderID()).isEqualTo(providerId);
    assertThat(node.getStatus().getAddresses())
        .extracting(NodeAddress::getAddress)
        .containsExactly(address(server), server.addresses().get(2), name);
    return server;
  }

  private static String address(Server server) {
    return server.addresses().get(1);
  }

  @Test
  void membersAreRightThroughoutARollingReplacementOfEveryNode() {
    bed.controller().cloudConf(azimuthConfig()).start();
    var machines = new ArrayDeque<>(List.of(machine("old-0", ""), machine("old-1", "RegionOne")));
    aService("ingress").createIn(bed.kube());
    var published = bed.awaitAddress("ingress");
    var seen = new CopyOnWriteArrayList<>(Inventory.of(bed.cloud()).pools());
    bed.cloud()
        .afterWrite(
            call -> {
              if (call.path().contains("members")) {
                var members = new HashSet<>(call.json().findValuesAsString("address"));
                if (call.query().contains("additive_only=true")) {
                  members.addAll(seen.getLast());
                }
                seen.add(members);
              }
            });
    var expected = new ArrayList<>(List.of(addresses(machines)));

    for (var region : List.of("", "RegionOne")) {
      machines.add(machine("new-" + expected.size(), region));
      expected.add(awaitMembers(machines));
      var retired = machines.remove();
      bed.cloud().servers().delete(retired.id());
      bed.kube().nodes().withName(retired.name()).delete();
      expected.add(awaitMembers(machines));
    }

    await("one write for each change").untilAsserted(() -> assertThat(seen).isEqualTo(expected));
    assertThat(bed.awaitAddress("ingress")).isEqualTo(published);
    var inventory = Inventory.of(bed.cloud());
    assertThat(inventory.portsIn(inventory.securityGroups().getFirst().path("id").asString()))
        .containsExactlyInAnyOrderElementsOf(
            machines.stream().map(server -> server.portIds().get(1)).toList());
    assertThat(bed.cloud().calls().writes())
        .noneMatch(call -> directPorts.stream().anyMatch(call.path()::contains));
  }

  private Set<String> awaitMembers(Collection<Server> machines) {
    return await("the members")
        .until(() -> Inventory.of(bed.cloud()).pools().getFirst(), addresses(machines)::equals);
  }

  private static Set<String> addresses(Collection<Server> machines) {
    return machines.stream().map(ClusterApiTest::address).collect(toSet());
  }
}
