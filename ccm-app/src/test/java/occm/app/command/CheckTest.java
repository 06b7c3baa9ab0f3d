package occm.app.command;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import occm.sim.Topology;
import occm.sim.model.Quota;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest extends Shell {
  private String failures(String... flags) {
    var outcome =
        run(
            Stream.concat(Stream.of("check", "-o", "json"), Stream.of(flags))
                .toArray(String[]::new));
    assertThat(outcome.status()).as(outcome.toString()).isEqualTo(2);
    return outcome
        .json()
        .path("checks")
        .valueStream()
        .filter(line -> line.path("status").asString().equals("failed"))
        .map(
            line ->
                line.path("name").asString()
                    + ": "
                    + line.path("detail").asString()
                    + " "
                    + line.path("fix").asString())
        .collect(joining("\n"));
  }

  @Test
  void aSoundSetupPassesAndNothingIsWritten() {
    node("a");
    configure(
        "[Route]",
        "router-id=" + cloud.topology().routerId(),
        "[LoadBalancer]",
        "subnet-id=" + cloud.topology().privateSubnetId());

    var outcome = run("check", "--cluster-cidr=10.244.0.0/16", "-o", "json");

    assertThat(outcome.status()).as(outcome.toString()).isZero();
    assertThat(outcome.json().path("clusterTag").asString()).isEqualTo(CLUSTER_TAG);
    assertThat(outcome.json().findValuesAsString("status")).containsOnly("ok");
    assertThat(outcome.json().findValuesAsString("name"))
        .containsExactly(
            "config",
            "flags",
            "login",
            "catalog",
            "nova",
            "neutron",
            "octavia",
            "subnet-id",
            "router-id",
            "lb-provider",
            "quota",
            "kubernetes",
            "rights",
            "cluster tag",
            "nodes",
            "new service");
    assertThat(cloud.calls().writes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      [Global]                | password=hunter2           | login               | rejected
      [Global]                | region=Elsewhere           | catalog             | RegionOne
      [LoadBalancer]          | subnet-id=0000             | subnet-id           | (10.0.0.0/20)
      [LoadBalancerClass "a"] | network-id=0000            | network-id          | of class a
      [LoadBalancer]          | floating-network-id=INNER  | floating-network-id | not external
      [LoadBalancer]          | floating-subnet=nothing*   | new service         | no subnet
      [LoadBalancer]          | lb-provider=f5             | lb-provider         | amphora
      [LoadBalancer]          | lb-provider=ovn            | lb-method           | SOURCE_IP_PORT
      [LoadBalancer]          | flavor-id=0000             | flavor-id           | does not offer
      [LoadBalancer]          | create-monitor=perhaps     | config              | create-monitor
      [LoadBalancer]          | interal-lb=true            | config              | internal-lb
      [LoadBalancerPolcy "x"] | # empty                    | config              | LoadBalancerPolicy
      [Route]                 | router-id=0000             | router-id           | not a router
      """)
  void eachMistakeFailsOneCheckWhichNamesIt(
      String section, String line, String check, String words) {
    node("a");
    configure(section, line.replace("INNER", cloud.topology().privateNetworkId()));

    assertThat(failures("--cluster-cidr=10.244.0.0/16"))
        .hasLineCount(1)
        .startsWith(check + ": ")
        .contains(words)
        .doesNotContain("hunter2", Topology.PASSWORD);
  }

  @ParameterizedTest
  @CsvSource({"FLOATING_IPS, floating IPs", "LOAD_BALANCERS, load balancers"})
  void aFullQuotaIsNamed(Quota quota, String words) {
    cloud.settings().quota(quota, 0);

    assertThat(failures()).hasLineCount(1).startsWith("quota: ").contains("0 of its 0 " + words);
  }

  @Test
  void aNodeWithoutItsServerIsNamed() {
    node("a");
    cloud.servers().delete(node("b").id());

    assertThat(failures()).hasLineCount(1).startsWith("nodes: Node b");
  }

  @Test
  void offlineContactsNothingAndItsJsonIsStable() {
    var outcome = run("check", "--offline", "-o", "json");

    assertThat(outcome.json())
        .isEqualTo(
            json(
                """
        {'clusterTag': '', 'checks': [
          {'name': 'config', 'status': 'ok', 'detail': '%s', 'fix': ''},
          {'name': 'flags', 'status': 'ok', 'detail': 'cluster name kubernetes; controllers cloud-node, cloud-node-lifecycle, service', 'fix': ''}]}"""
                    .formatted(folder.resolve("cloud.conf"))));
    assertThat(cloud.calls().all()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "pool!=jobs, true",
    "pool==web, true",
    "!gpu, true",
    "pool in (a), true",
    "pool=web, false"
  })
  void aSelectorThatUpstreamWouldMisreadFailsARollback(String selector, boolean fails) {
    service("web", "'loadbalancer.openstack.org/node-selector':'%s'".formatted(selector));

    assertThat(run("check", "--rollback").out().contains("would match no Node")).isEqualTo(fails);
  }

  @Test
  void whatUpstreamWouldRefuseOrMisreadFailsOnlyARollback() {
    configure("[LoadBalancer]", "create_monitor=true");
    service("web", "'loadbalancer.openstack.org/x-forwarded-for':'True'");

    service("dns", "'loadbalancer.openstack.org/proxy-protocol':'true'");
    services.add(services.removeLast().replace("'port':80", "'port':53,'protocol':'UDP'"));

    assertThat(run("check", "--logging-format=json").status()).isZero();
    assertThat(failures("--rollback", "--logging-format=json"))
        .hasLineCount(4)
        .contains("--logging-format=json", "create_monitor", "default/web", "default/dns");
  }

  @Test
  void theSharedClusterGuidesConfigurationPasses() throws IOException {
    node("a");
    configure(Files.readString(Path.of("../docs/guides/shared-cluster.md")).split("```(ini)?")[1]);

    var outcome = run("check");

    assertThat(outcome.status()).as(outcome.toString()).isZero();
    assertThat(outcome.out()).contains("new service").endsWith("All checks passed.\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
        require=internal           | All checks passed.
        require=source-ranges      | All checks passed.
        source-ranges=10.1.0.0/16  | All checks passed.
        providers=ovn              | does not allow the provider amphora
        subnet-ids=storage-subnet  | does not allow a VIP on the subnet
        """)
  void aPolicyIsWorthAWarningOnlyIfItRefusesCloudConfsDefaults(String line, String words) {
    node("a");
    configure("[LoadBalancerPolicy \"all\"]", line);

    var outcome = run("check");

    assertThat(outcome.status()).as(outcome.toString()).isZero();
    assertThat(outcome.out()).contains(words);
  }

  @Test
  void aFlagOfANewerKubernetesIsAccepted() {
    assertThat(run("check", "--offline", "--concurrent-node-lifecycle-syncs=4").status()).isZero();
  }
}
