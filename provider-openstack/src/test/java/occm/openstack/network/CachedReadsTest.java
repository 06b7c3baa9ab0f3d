package occm.openstack.network;

import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import occm.openstack.SimulatedCloud;
import occm.sim.Simulator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CachedReadsTest {
  @AutoClose private final SimulatedCloud cloud = new SimulatedCloud();
  private final Simulator sim = cloud.sim;

  @Test
  void whatWasFoundIsRememberedForAWhileAndAnAbsenceNever() {
    var subnets = new Subnets(cloud.session, cloud.time);
    var network =
        sim.tenant()
            .post(NETWORK, "networks", object("network", object("name", "n")))
            .at("/network/id")
            .asString();
    assertThat(subnets.ofNetwork(network)).isEmpty();

    var id =
        sim.tenant()
            .post(
                NETWORK,
                "subnets",
                object(
                    "subnet",
                    object("network_id", network, "cidr", "10.7.0.0/24", "ip_version", 4)))
            .at("/subnet/id")
            .asString();
    assertThat(subnets.ofNetwork(network)).extracting(Subnet::cidr).containsExactly("10.7.0.0/24");

    sim.tenant().delete(NETWORK, "subnets/" + id);
    assertThat(subnets.find(id)).isPresent();
    cloud.time.advance(Duration.ofMinutes(11));
    assertThat(subnets.find(id)).isEmpty();
  }

  @Test
  void theExternalNetworkIsFoundByItsFlagAndByTheRoutersGateway() {
    var external = sim.topology().publicNetworkId();
    assertThat(new Networks(cloud.session, cloud.time).external())
        .extracting(Network::id)
        .containsExactly(external);
    assertThat(new Routers(cloud.session).list())
        .extracting(Router::gatewayNetworkId)
        .containsExactly(Optional.of(external));
  }
}
