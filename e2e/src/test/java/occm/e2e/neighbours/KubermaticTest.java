package occm.e2e.neighbours;

import static java.util.stream.Collectors.toSet;
import static occm.e2e.NewNode.aNode;
import static occm.e2e.NewService.aService;
import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.NodeAddress;
import java.util.stream.Stream;
import occm.e2e.Inventory;
import occm.e2e.Testbed;
import occm.sim.Server;
import occm.sim.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Kubermatic's machine-controller makes the servers; its Operating System Manager sets them up. */
class KubermaticTest {
  @RegisterExtension final Testbed bed = new Testbed();

  /** Each string is quoted, and an empty one is written too. */
  private String generatedConfig(String login) {
    return """
        [Global]
        auth-url = "%s"
        %s
        region = "RegionOne"

        [LoadBalancer]
        manage-security-groups = true

        [BlockStorage]
        ignore-volume-az = false
        trust-device-path = false
        bs-version = "auto"
        """
        .formatted(bed.cloud().authUrl(), login);
  }

  /** The server and the Node take the Machine's name, and the kubelet is given no provider ID. */
  private Server machine(String name) {
    var server = bed.cloud().servers().add(name);
    aNode(name).nodeIp(server.address()).createIn(bed.kube());
    return server;
  }

  private void awaitMembers(Server... servers) {
    var addresses = Stream.of(servers).map(Server::address).collect(toSet());
    await("the members")
        .untilAsserted(
            () -> assertThat(Inventory.of(bed.cloud()).pools()).containsExactly(addresses));
  }

  @Test
  void aMachineIsCreatedJoinsIsDrainedAndIsDeleted() {
    var login =
        "application-credential-id = \"%s\"\napplication-credential-secret = \"%s\""
            .formatted(bed.cloud().topology().applicationCredentialId(), Topology.PASSWORD);
    // The first name is a prefix of the second, and Nova's name filter is a pattern.
    var staying = machine("pool-7d9f-x2k");
    bed.controller().cloudConf(generatedConfig(login)).flags("--node-monitor-period=250ms").start();
    bed.awaitInitialised(staying.name());
    aService("web").createIn(bed.kube());
    bed.awaitAddress("web");

    var leaving = machine("pool-7d9f-x2k4b");
    // machine-controller finds a Machine's Node by exactly this form.
    assertThat(bed.awaitInitialised(leaving.name()).getSpec().getProviderID())
        .isEqualTo("openstack:///" + leaving.id());
    awaitMembers(staying, leaving);

    var node = bed.kube().nodes().withName(leaving.name());
    bed.cluster().run("kubectl", "drain", leaving.name()).output();
    var successor = machine("pool-5c8b-m9q");
    // A drained Node still forwards its node ports.
    awaitMembers(staying, leaving, successor);

    bed.cloud().servers().delete(leaving.id());
    Kubelets.report(bed.kube(), leaving.name(), "Unknown");
    await("the Node's deletion, for which machine-controller waits")
        .until(() -> node.get() == null);
    awaitMembers(staying, successor);
  }

  @Test
  void theGeneratedConfigAndKubeletSettingsWorkAsTheyAre() {
    var cloud = bed.cloud();
    cloud.accounts().setPassword(cloud.topology().userId(), "a\\b\"c;d #e");
    var login =
        """
        username = "demo"
        password = "a\\\\b\\"c;d #e"
        domain-name = "Default"
        tenant-name = "demo"
        tenant-id = ""
        """;
    var single = machine("single-stack");
    // A dual-stack kubelet is given no --node-ip.
    var dual = bed.node("dual-stack");

    bed.controller().cloudConf(generatedConfig(login)).start();

    assertThat(bed.awaitInitialised(single.name()).getStatus().getAddresses())
        .extracting(NodeAddress::getAddress)
        .containsExactly(single.address(), single.name());
    assertThat(bed.awaitInitialised(dual.name()).getStatus().getAddresses())
        .extracting(NodeAddress::getAddress)
        .containsExactly(dual.address(), dual.addresses().get(1), dual.name());
    aService("web").createIn(bed.kube());
    bed.awaitAddress("web");
    awaitMembers(single, dual);
    var inventory = Inventory.of(cloud);
    var group = inventory.securityGroups().getFirst().path("id").asString();
    assertThat(inventory.portsIn(group))
        .containsExactlyInAnyOrder(single.portIds().getFirst(), dual.portIds().getFirst());
  }
}
