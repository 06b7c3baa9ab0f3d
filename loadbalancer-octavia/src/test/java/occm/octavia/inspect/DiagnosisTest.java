package occm.octavia.inspect;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosisTest extends LoadBalancerScenario {
  private final Operator operator = new Operator(cluster, cloud, time);

  DiagnosisTest() {
    cluster.preparesNetwork = false;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'protocol':'tcp','port_range_min':30000,'port_range_max':32767,'remote_ip_prefix':'10.0.0.0/8' | true
          'protocol':'6'                                                                                 | true
          'remote_ip_prefix':'0.0.0.0/0'                                                                 | true
          'protocol':'udp'                                                                               | false
          'protocol':'tcp','port_range_min':22,'port_range_max':22                                       | false
          'protocol':'tcp','remote_ip_prefix':'192.0.2.0/24'                                             | false
          'protocol':'tcp','ethertype':'IPv6'                                                            | false
          """)
  void aNodePortIsBlockedUnlessARuleAdmitsItFromTheMemberSubnet(String rule, boolean admitted) {
    create(aService("web"));
    neutron(
        "security-group-rules",
        "{'security_group_rule':{'security_group_id':'%s','direction':'ingress',%s}}"
            .formatted(strings(port(a), "security_groups").getFirst(), rule));

    assertThat(operator.diagnose("web"))
        .extracting(Problem::cause)
        .isEqualTo(
            admitted
                ? List.of()
                : List.of(
                    "No security group of a, b admits the node port TCP 30080 from 10.0.0.0/20."));
  }

  @Test
  void theHealthCheckPortNeedsARuleToo() {
    neutron(
        "security-group-rules",
        "{'security_group_rule':{'security_group_id':'%s','direction':'ingress','protocol':'tcp','port_range_min':30080,'port_range_max':30080}}"
            .formatted(strings(port(a), "security_groups").getFirst()));
    create(aService("web").local(true).with("enable-health-monitor", "true"));

    assertThat(operator.diagnose("web"))
        .extracting(Problem::cause)
        .anyMatch(cause -> cause.contains("health check port TCP 32000"));
  }

  @Test
  void aManagedGroupAdmitsEverythingThatIsNeeded() {
    cluster.configure("manage-security-groups=true");
    create(aService("web").local(true).with("enable-health-monitor", "true"));

    assertThat(operator.diagnose("web")).isEmpty();
  }

  @Test
  void aPoolWhoseMembersAreAllDrainedIsNamed() {
    cluster.configure("manage-security-groups=true");
    create(aService("web"));
    members()
        .forEach(
            member ->
                byHand(
                    "PUT",
                    "pools/%s/members/%s".formatted(text(only("pools"), "id"), text(member, "id")),
                    "{'member':{'weight':0}}"));

    assertThat(operator.diagnose("web"))
        .extracting(problem -> problem.reason().toString())
        .containsExactly("NoMember");
  }

  @Test
  void thePathOfAGuestHoldsOnlyItsOwnListeners() {
    create(aService("web"));
    create(aService("guest").tcp(81).with("load-balancer-id", idOf("web")));

    assertThat(
            Hop.pathOf(operator.plan("guest").plan()).stream()
                .flatMap(DiagnosisTest::flattened)
                .map(Hop::label))
        .containsExactly(
            address("web"), text(only("loadbalancers"), "vip_address"), "TCP 81", "TCP", "a", "b");
  }

  private static Stream<Hop> flattened(Hop hop) {
    return Stream.concat(Stream.of(hop), hop.next().stream().flatMap(DiagnosisTest::flattened));
  }
}
