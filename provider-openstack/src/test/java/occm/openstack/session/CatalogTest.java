package occm.openstack.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.ServiceType;
import occm.openstack.config.ConfigException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
  @RegisterExtension final Rig rig = new Rig();
  private final ScriptedCloud cloud = new ScriptedCloud();

  @ParameterizedTest
  @CsvSource({
    "COMPUTE, /v2.1/p/, /v2.1/p/things, /v2.1/",
    "COMPUTE, /dev1/compute/v2, /dev1/compute/v2/things, /dev1/compute/v2/",
    "NETWORK, '', /v2.0/things, /",
    "NETWORK, /v2.0/, /v2.0/things, /",
    "NETWORK, /v1/network, /v1/network/v2.0/things, /v1/network/",
    "LOAD_BALANCER, /lb/v2, /lb/v2.0/things, /lb/",
    "KEY_MANAGER, /v1, /v1/things, /",
    "KEY_MANAGER, /dev1, /dev1/v1/things, /dev1/"
  })
  void theVersionIsAddedOnlyWhereItIsMissing(
      ServiceType type, String listed, String resources, String versions) {
    cloud.catalog = List.of(type.catalogType() + " https://api.test" + listed + " public one");
    cloud.otherwise = ScriptedCloud.answer(200, "{\"versions\":[]}");
    var api = open("").api(type);
    api.send(Call.get("thing_list", "things"));
    api.versions();
    assertThat(cloud.calls)
        .extracting(call -> call.uri().getPath())
        .containsExactly(resources, versions);
  }

  @ParameterizedTest
  @CsvSource({
    "'', one.test",
    "region=two, two.test",
    "region=two os-endpoint-type=internalURL, inside.test",
    "region=three compute-endpoint-override=https://own.test/v2.1, own.test"
  })
  void regionAndInterfaceChooseTheEndpoint(String keys, String host) {
    cloud.catalog =
        List.of(
            "compute https://old.test/v1.1/p public one",
            "compute https://one.test/v2.1 public one",
            "compute https://inside.test/v2.1 internal two",
            "compute https://two.test/v2.1 public two");
    var session = open(keys);
    session.connect();
    assertThat(session.endpoint(ServiceType.COMPUTE).orElseThrow())
        .hasToString("https://" + host + "/v2.1");
    assertThat(rig.warnings().stream().anyMatch(warning -> warning.contains("regions one, two")))
        .isEqualTo(keys.isEmpty());
  }

  @Test
  void aRegionWithNoEndpointIsAPermanentFailure() {
    assertThatThrownBy(open("region=One")::connect)
        .isInstanceOf(ConfigException.class)
        .hasMessageContainingAll("in region One", "public in one");
  }

  @Test
  void aServiceThatJoinsTheCatalogIsPickedUpWithinAMinute() {
    var whole = cloud.catalog;
    cloud.catalog = whole.subList(0, 1);
    var octavia = open("").api(ServiceType.LOAD_BALANCER);
    var list = Call.get("thing_list", "things");
    assertThatThrownBy(() -> octavia.send(list))
        .hasMessageContaining("no public endpoint for Octavia");
    cloud.catalog = whole;
    assertThatThrownBy(() -> octavia.send(list)).isInstanceOf(OpenStackException.class);
    rig.time.advance(Duration.ofMinutes(1));
    assertThat(octavia.list(list, "things", Object.class)).isEmpty();
    assertThat(cloud.logins).hasSize(2);
  }

  private Session open(String keys) {
    return rig.open(ScriptedCloud.CONF + keys.replace(' ', '\n'), cloud).session();
  }
}
