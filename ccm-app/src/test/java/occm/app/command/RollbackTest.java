package occm.app.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RollbackTest extends Shell {
  private static final String PREFIX = "'loadbalancer.openstack.org/";
  private final occm.sim.Server a = node("a");

  private List<String> lines(String status) {
    return run("check", "--rollback", "--cloud-provider=openstack", "-o", "json")
        .json()
        .path("checks")
        .valueStream()
        .filter(
            line ->
                line.path("name").asString().equals("rollback")
                    && line.path("status").asString().equals(status))
        .map(line -> line.path("detail").asString())
        .toList();
  }

  @Test
  void whatUpstreamHasTooPasses() {
    loadBalancer("web", a, "TCP", ", 'weight': 0");
    service("web", PREFIX + "members':'nodes'");

    assertThat(lines("ok"))
        .containsExactly("upstream would accept the files, the given flags and the Services");
  }

  @Test
  void aPolicyFailsItAndSoDoesEachServiceThatItHoldsBack() {
    configure(
        "[LoadBalancerPolicy \"tenants\"]", "require=internal-or-source-ranges", "flavor-ids=none");
    service("web", "");

    assertThat(lines("failed"))
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .contains("\"tenants\"", "open a public port to everyone, or use any flavor"),
            line -> assertThat(line).contains("default/web", "port 80 opens to everyone"));
  }

  @ParameterizedTest
  @CsvSource({"true, default, 1, 0", "'', default, 0, 0", "'', blog, 0, 1", "false, blog, 0, 0"})
  void isolationCountsIfItWasAskedForOrThereAreSeveralNamespaces(
      String value, String namespace, int failures, int warnings) {
    configure("[LoadBalancer]", value.isEmpty() ? "" : "namespace-isolation=" + value);
    service("web", "");
    service("other", "");
    services.add(services.removeLast().replace("'default'", "'" + namespace + "'"));

    assertThat(lines("failed"))
        .hasSize(failures)
        .allMatch(line -> line.contains("join another namespace's"));
    assertThat(lines("warning"))
        .filteredOn(line -> line.contains("join another namespace's"))
        .hasSize(warnings);
  }

  @Test
  void aDrainedMemberIsNamed() {
    loadBalancer("web", a, "TCP", ", 'weight': 0, 'tags': ['occm_weight_1']");
    service("web", "");

    assertThat(lines("failed")).singleElement().asString().contains("default/web", "weight 0: a.");
  }

  @Test
  void aRebuildFailsItOnlyWhileItIsHalfway() {
    var old = loadBalancer("web", a, "TCP", "").path("id").asString();
    service("web", "%srecreate':'%s',%1$sload-balancer-id':'%2$s'".formatted(PREFIX, old));
    assertThat(lines("failed")).isEmpty();

    var successor = loadBalancer("web", a, "TCP", "").path("id").asString();
    assertThat(lines("failed")).singleElement().asString().contains("halfway", old, successor);

    cloud
        .tenant()
        .delete(
            occm.sim.http.Service.LOAD_BALANCER, "lbaas/loadbalancers/" + old + "?cascade=true");
    assertThat(lines("failed"))
        .singleElement()
        .asString()
        .contains("still names the deleted " + old);

    services.add(
        services
            .removeLast()
            .replace("load-balancer-id':'" + old, "load-balancer-id':'" + successor));
    assertThat(lines("failed")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"false, 1", "true, 0"})
  void aMonitorThatOnlyTheLocalPolicyBringsIsNamed(boolean everywhere, int count) {
    var pool = loadBalancer("web", a, "TCP", "").at("/pools/0/id").asString();
    cloud
        .tenant()
        .post(
            occm.sim.http.Service.LOAD_BALANCER,
            "lbaas/healthmonitors",
            json(
                "{'healthmonitor':{'pool_id':'%s','type':'HTTP','delay':5,'timeout':3,'max_retries':1}}"
                    .formatted(pool)));
    configure("[LoadBalancer]", "create-monitor=" + everywhere);
    service("web", "");
    services.add(
        services
            .removeLast()
            .replace(
                "'type':", "'externalTrafficPolicy':'Local','healthCheckNodePort':32000,'type':"));

    assertThat(lines("failed"))
        .hasSize(count)
        .allMatch(line -> line.contains("deletes the monitors"));
  }

  @Test
  void podsWithTheGateAreNamed() {
    configure("[LoadBalancer]", "readiness-gates=true");
    pods.add("{'metadata':{'namespace':'default','name':'plain'}}");
    assertThat(lines("failed")).isEmpty();
    assertThat(lines("warning")).anyMatch(line -> line.contains("never becomes Ready"));

    pods.add(
        "{'metadata':{'namespace':'default','name':'web-1'},'spec':{'readinessGates':[{'conditionType':'loadbalancer.openstack.org/member'}]}}");
    assertThat(lines("failed"))
        .singleElement()
        .asString()
        .contains(": web-1.", "never become Ready");
  }

  @Test
  void aPortThatOnlyASuffixRestrictsIsNamed() {
    service("web", "'service.beta.kubernetes.io/load-balancer-source-ranges.80':'192.0.2.0/24'");

    assertThat(lines("failed")).singleElement().asString().contains("port 80 opens to everyone");
  }
}
