package occm.openstack.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigException;
import occm.openstack.config.GlobalKeys;
import occm.sim.Simulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegionConfigTest {
  private static final String GLOBAL =
      """
      [Global]
      auth-url=https://one.example.org/v3
      username=u
      password=secret
      tenant-name=p
      domain-name=Default
      region=one
      """;

  @RegisterExtension final Rig rig = new Rig();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''                          | password                  | secret
      ''                          | region                    | two
      region=other                | region                    | other
      ''                          | compute-endpoint-override | ''
      ''                          | ca-file                   | ca.pem
      tenant-id=x                 | tenant-name               | ''
      tenant-id=x                 | password                  | secret
      application-credential-id=x | password                  | ''
      application-credential-id=x | domain-name               | Default
      auth-url=https://two        | password                  | ''
      auth-url=https://two        | ca-file                   | ''
      cloud=two                   | password                  | ''
      cloud=two                   | use-clouds                | true
      """)
  void whatARegionInherits(String own, String key, String expected) {
    var text =
        GLOBAL + "ca-file=ca.pem\ncompute-endpoint-override=https://nova\n[Region \"two\"]\n" + own;
    var section =
        CloudConfig.parse(text, List.of()).regions().get("two").section(GlobalKeys.SECTION);

    var wanted =
        GlobalKeys.SECTION.keys().stream()
            .filter(known -> known.name().equals(key))
            .findFirst()
            .orElseThrow();
    assertThat(section.get(wanted)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      [Region]                                     | :8: the region has no name
      [Region "a/b"]                               | :8: the region's name is not a valid label value
      [Region "one"]                               | :8: [Region "one"] has the name of the region in [Global]
      [Region "two"];region=one                    | :8: [Region "two"] leads to the same project and Nova as [Global]
      [Region "two"];[Region "b"];region=two       | :9: [Region "b"] leads to the same project and Nova as [Region "two"]
      [Region "two"];auth-url=https://two/v3       | :8: [Region "two"] cannot be used. password is not set
      [Region "two"];auth-url=two words            | :9: auth-url is not an HTTP address
      [Region "two"];max-concurrent-requests=none  | :9: max-concurrent-requests must be
      [Region "two"];mode=paused                   | :9: mode is not a key of [Region "name"]
      [Region "two"];auth-ulr=https://two/v3       | :9: auth-ulr is not a key of [Region "name"]
      region=;[Region "two"]                       | :9: [Region "two"] is a second region, but [Global] does not name the first
      """)
  void aBadSectionIsNamedByItsLine(String lines, String expected) {
    assertThatThrownBy(() -> rig.open(GLOBAL + lines.replace(';', '\n')))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("cloud.conf" + expected);
  }

  @Test
  void eachRegionsCredentialsReloadAndABadSectionKeepsTheOldOnes() {
    try (var first = new Simulator(rig.time, 0).listen();
        var second = new Simulator(rig.time, 1).listen()) {
      var text = first.cloudConf() + second.cloudConf().replace("[Global]", "[Region \"two\"]");
      var connection = rig.open(text);
      var two = connection.regions().getLast();
      connection.regions().forEach(region -> region.session().connect());
      second.accounts().setPassword(second.topology().userId(), "next");

      rig.write("cloud.conf", text + "password=next\n[Region \"a/b\"]");
      connection.regions().forEach(connection::poll);
      assertThat(rig.warnings())
          .singleElement()
          .asString()
          .contains("old one stays in force", "cloud.conf:16:");
      assertThat(second.calls().count(occm.sim.Call::isLogin)).isOne();

      rig.write("cloud.conf", text + "password=next\n[Region \"three\"]");
      connection.regions().forEach(connection::poll);
      assertThat(second.calls().matching(occm.sim.Call::isLogin))
          .hasSize(2)
          .last()
          .matches(login -> login.status() == 201 && login.body().contains("next"));
      assertThat(first.calls().count(occm.sim.Call::isLogin)).isOne();
      assertThat(rig.warnings().getLast()).contains("need a restart", "[Region]");
      assertThat(two.session().projectId()).isEqualTo(second.topology().projectId());
      assertThat(rig.meters.get("openstack.api.requests").tag("region", "two").counter().count())
          .isEqualTo(2);
    }
  }
}
