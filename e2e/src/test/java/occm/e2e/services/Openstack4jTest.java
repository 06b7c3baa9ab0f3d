package occm.e2e.services;

import static occm.e2e.NewService.aService;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import occm.e2e.Testbed;
import occm.sim.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openstack4j.api.OSClient.OSClientV3;
import org.openstack4j.model.common.Identifier;
import org.openstack4j.model.compute.Address;
import org.openstack4j.model.octavia.LbProvisioningStatus;
import org.openstack4j.model.octavia.ListenerProtocol;
import org.openstack4j.model.octavia.MemberV2;
import org.openstack4j.openstack.OSFactory;

/** A client that we did not write sees in the simulator what the controller told Kubernetes. */
class Openstack4jTest {
  @RegisterExtension final Testbed bed = new Testbed();

  @Test
  void itFollowsAServicesAddressToTheServerOfItsNode() {
    bed.node("worker-0");
    bed.controller().start();
    var node = bed.awaitInitialised("worker-0");
    var service = aService("web").port(443).createIn(bed.kube());
    var address = bed.awaitAddress("web");

    var cloud = logIn();

    var server = only(cloud.compute().servers().list());
    var nodeAddress = node.getStatus().getAddresses().getFirst().getAddress();
    assertThat(server.getName()).isEqualTo("worker-0");
    assertThat(node.getSpec().getProviderID()).isEqualTo("openstack:///" + server.getId());
    assertThat(server.getAddresses().getAddresses("private"))
        .extracting(Address::getAddr)
        .contains(nodeAddress);

    var floatingIp = only(cloud.networking().floatingip().list());
    assertThat(floatingIp.getFloatingIpAddress()).isEqualTo(address);

    var balancer = only(cloud.octavia().loadBalancerV2().list());
    assertThat(balancer.getName()).isEqualTo("kube_service_kubernetes_default_web");
    assertThat(balancer.getProvisioningStatus()).isEqualTo(LbProvisioningStatus.ACTIVE);
    assertThat(balancer.getVipPortId()).isEqualTo(floatingIp.getPortId());
    assertThat(balancer.getVipAddress()).isEqualTo(floatingIp.getFixedIpAddress());

    var listener = cloud.octavia().listenerV2().get(only(balancer.getListeners()).getId());
    assertThat(listener.getProtocol()).isEqualTo(ListenerProtocol.TCP);
    assertThat(listener.getProtocolPort()).isEqualTo(443);
    assertThat(cloud.octavia().lbPoolV2().listMembers(listener.getDefaultPoolId()))
        .extracting(MemberV2::getAddress, MemberV2::getProtocolPort)
        .containsExactly(tuple(nodeAddress, service.getSpec().getPorts().getFirst().getNodePort()));
  }

  private OSClientV3 logIn() {
    var domain = Identifier.byName("Default");
    return OSFactory.builderV3()
        .endpoint(bed.cloud().authUrl())
        .credentials(Topology.USER, Topology.PASSWORD, domain)
        .scopeToProject(Identifier.byName(Topology.PROJECT), domain)
        .authenticate();
  }

  private static <T> T only(List<T> items) {
    assertThat(items).hasSize(1);
    return items.getFirst();
  }
}
