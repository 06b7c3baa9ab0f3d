package occm.openstack.instances;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.NodeAddress;
import occm.openstack.compute.Server;
import occm.openstack.config.CloudConfig;
import occm.openstack.network.Port;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerAddressesTest {
  private static final Map<String, List<Server.Address>> TWO_NETWORKS =
      Map.of(
          "a",
              List.of(
                  fixed("10.0.0.5"),
                  fixed("fd00::5"),
                  new Server.Address("203.0.113.7", "floating")),
          "b", List.of(fixed("192.168.1.9")));
  private static final List<Port> TWO_PORTS =
      List.of(port("ACTIVE", "10.0.0.5", "fd00::5"), port("ACTIVE", "192.168.1.9"));

  private static Server.Address fixed(String address) {
    return new Server.Address(address, "fixed");
  }

  private static Port port(String status, String... addresses) {
    var fixed = Stream.of(addresses).map(address -> new Port.FixedIp("subnet", address)).toList();
    return new Port(
        "port",
        "net",
        "id",
        "compute:nova",
        status,
        fixed,
        List.of(),
        Optional.empty(),
        List.of(),
        List.of(),
        Optional.empty(),
        Optional.empty());
  }

  private static Server server(Map<String, List<Server.Address>> addresses) {
    return new Server(
        "id",
        "name",
        "ACTIVE",
        1,
        "",
        "",
        "",
        Optional.empty(),
        "",
        "",
        Optional.empty(),
        addresses);
  }

  private static String listed(ServerAddresses known, String keys, NodeAddress... current) {
    var config =
        CloudConfig.parse("[Networking]\n" + keys.replace(';', '\n'), List.of(NodeKeys.NETWORKING));
    return known.forNode(NodeKeys.addressRules(config), List.of(current)).stream()
        .map(entry -> entry.type().charAt(0) + "=" + entry.address())
        .collect(joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''                                            | I=10.0.0.5 I=fd00::5 I=192.168.1.9 E=203.0.113.7
      internal-network-name=b                       | I=192.168.1.9 E=203.0.113.7
      internal-network-name=B                       | E=203.0.113.7
      internal-network-name=b;internal-network-name=a | I=10.0.0.5 I=fd00::5 I=192.168.1.9 E=203.0.113.7
      public-network-name=b                         | I=10.0.0.5 I=fd00::5 E=203.0.113.7 E=192.168.1.9
      public-network-name=b;internal-network-name=b | E=203.0.113.7 E=192.168.1.9
      ipv6-support-disabled=true                    | I=10.0.0.5 I=192.168.1.9 E=203.0.113.7
      address-sort-order=192.168.0.0/16             | I=192.168.1.9 I=10.0.0.5 I=fd00::5 E=203.0.113.7
      address-sort-order=::/0, junk 0.0.0.0/0       | I=fd00::5 I=10.0.0.5 I=192.168.1.9 E=203.0.113.7
      address-sort-order=203.0.0.0/8,128.0.0.0/1    | E=203.0.113.7 I=192.168.1.9 I=10.0.0.5 I=fd00::5
      """)
  void theNetworkingKeysChooseAndOrderTheAddresses(String keys, String expected) {
    assertThat(listed(new ServerAddresses(server(TWO_NETWORKS), TWO_PORTS, Map.of()), keys))
        .isEqualTo(expected);
  }

  @Test
  void accessAddressesAndTheHostnameFollowThePorts() {
    var server =
        new Server(
            "id",
            "name",
            "ACTIVE",
            1,
            "",
            "",
            "",
            Optional.empty(),
            "198.51.100.1",
            "2001:db8::1",
            Optional.of(new Server.Metadata("host")),
            Map.of("a", List.of(fixed("10.0.0.6"))));
    var known =
        new ServerAddresses(
            server, List.of(port("DOWN", "10.0.0.6"), port("ACTIVE", "10.0.0.5")), Map.of());
    assertThat(listed(known, ""))
        .isEqualTo("I=10.0.0.5 E=198.51.100.1 E=2001:db8::1 H=host I=10.0.0.6");
    assertThat(listed(known, "ipv6-support-disabled=true;internal-network-name=z"))
        .isEqualTo("I=10.0.0.5 E=198.51.100.1 H=host");
  }

  @Test
  void subportsCountAsAddressesOfTheirNetworks() {
    var known =
        new ServerAddresses(
            server(Map.of()),
            List.of(),
            Map.of(
                "vlan", List.of(port("DOWN", "10.9.0.1")), "Z", List.of(port("DOWN", "10.9.0.2"))));
    assertThat(listed(known, "public-network-name=vlan")).isEqualTo("I=10.9.0.2 E=10.9.0.1");
  }

  @Test
  void neutronsOrderNeverChangesThePrimaryAddress() {
    var known = new ServerAddresses(server(TWO_NETWORKS), TWO_PORTS, Map.of());
    assertThat(listed(known, "", new NodeAddress(NodeAddress.INTERNAL_IP, "192.168.1.9")))
        .startsWith("I=192.168.1.9 I=10.0.0.5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "b"})
  void anAddressOnAWantedNetworkSurvivesItsTwinOnAnother(String wanted) {
    var twins = server(Map.of("a", List.of(fixed("10.0.0.5")), "b", List.of(fixed("10.0.0.5"))));
    assertThat(
            listed(
                new ServerAddresses(twins, List.of(port("ACTIVE", "10.0.0.5")), Map.of()),
                "internal-network-name=" + wanted))
        .isEqualTo("I=10.0.0.5");
  }
}
