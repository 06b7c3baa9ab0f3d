package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.core.net.Cidr;
import occm.core.rig.Pods;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ranges count as enforced only if a refused source really stays out. */
class SourceRangesTest extends LoadBalancerScenario {
  private static final String IGNORED = "False LoadBalancerSourceRangesIgnored";
  private static final String ALLOWED = "192.0.2.1";
  private static final String REFUSED = "198.51.100.1";

  private void onOvn(String... more) {
    cluster.configure(
        "lb-provider=ovn",
        "lb-method=SOURCE_IP_PORT",
        "manage-security-groups=true",
        String.join("\n", more));
  }

  private static ServiceDraft restricted(String name) {
    return aService(name).from("192.0.2.0/24");
  }

  private void assertRestricted(String name, int port) {
    assertThat(condition(name)).as(explanation(name)).isEqualTo("True Ready");
    assertThat(List.of(ALLOWED, REFUSED))
        .filteredOn(
            source ->
                cloud.carries(source, address(name), port)
                    && passesTheGroupsOfA(source, name, port))
        .containsExactly(ALLOWED);
  }

  /** Only ovn keeps the client's address as far as the Node. */
  private boolean passesTheGroupsOfA(String source, String name, int port) {
    var own = octavia("loadbalancers").stream().filter(one -> text(one, "id").equals(idOf(name)));
    int target = kube.podsOf(name).isEmpty() ? 30_000 + port : 8080;
    return own.noneMatch(one -> text(one, "provider").equals("ovn"))
        || cloud.tenant().list(NETWORK, "security-group-rules").stream()
            .filter(
                rule ->
                    strings(port(a), "security_groups").contains(text(rule, "security_group_id")))
            .filter(rule -> text(rule, "port_range_min").equals("" + target))
            .map(rule -> Cidr.parse(text(rule, "remote_ip_prefix")).orElseThrow())
            .anyMatch(range -> Cidr.parseOrHost(source).orElseThrow().isWithin(List.of(range)));
  }

  /** Returns what the message has to name. */
  private String leak(String kind) {
    var portId = text(port(a), "id");
    return switch (kind) {
      case "a rule for all node ports" ->
          text(
              neutron(
                  "security-group-rules",
                  """
        {'security_group_rule':{'security_group_id':'%s','direction':'ingress','protocol':'tcp',
        'port_range_min':30000,'port_range_max':32767,'remote_ip_prefix':'0.0.0.0/0'}}"""
                      .formatted(
                          strings(port(a), "security_groups").stream()
                              .filter(id -> !rows(groups(), "id").contains(id))
                              .findFirst()
                              .orElseThrow())),
              "id");
      case "no port security" -> {
        cloud
            .tenant()
            .put(
                NETWORK,
                "ports/" + portId,
                "{\"port\":{\"port_security_enabled\":false,\"security_groups\":[]}}");
        yield portId;
      }
      default -> cloud.servers().add("stranger").address();
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"a rule for all node ports", "no port security", "a server in the group"})
  void onOvnNothingOpensWhileTheNodesAdmitOthers(String kind) {
    onOvn();
    var culprit = leak(kind);

    assertNoWrites(() -> create(restricted("web")));

    assertThat(condition("web")).isEqualTo(IGNORED);
    assertThat(explanation("web")).contains(culprit, "own Nodes and pods can connect");
    assertThat(new Operator(cluster, cloud, time).plan("web").plan().errors())
        .anyMatch(problem -> problem.cause().contains(culprit));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a rule for all node ports", "no port security", "a server in the group"})
  void onOvnWhatIsOpenAlreadyServesOnAndIsReported(String kind) {
    onOvn();
    create(restricted("web"));
    assertRestricted("web", 80);

    var culprit = leak(kind);
    cluster.runSeconds(2 * DRIFT_CHECK);

    assertThat(condition("web")).isEqualTo(IGNORED);
    assertThat(explanation("web")).contains(culprit);
    assertThat(cloud.carries(ALLOWED, address("web"), 80)).isTrue();
  }

  @Test
  void theVipPortsOfOtherLoadBalancersAreNoStrangers() {
    create(aService("first"));
    onOvn();
    create(aService("second").tcp(81));

    create(restricted("web").tcp(82));

    assertRestricted("web", 82);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onOvnTheLaterOfTwoServicesOnOnePodPortFails(boolean restrictedFirst) {
    onOvn("pod-members=true");
    var order = restrictedFirst ? List.of("closed", "open") : List.of("open", "closed");
    for (var name : order) {
      kube.create(
          (name.equals("open") ? aService(name) : restricted(name)).with("members", "pods"));
      kube.setPods(name, List.of(Pods.ready(name, "10.244.0." + (5 + order.indexOf(name)), "a")));
      settle();
    }

    assertThat(condition(order.getLast()))
        .isEqualTo(restrictedFirst ? "False LoadBalancerWouldOpenAnother" : IGNORED);
    assertThat(address(order.getLast())).isEmpty();
    if (restrictedFirst) {
      assertRestricted("closed", 80);
    } else {
      assertServes("open");
    }
  }

  @Test
  void onOvnAPodThatMovesBesideARestrictedOneOpensNothing() {
    onOvn("pod-members=true");
    kube.create(restricted("closed").with("members", "pods"));
    kube.setPods("closed", List.of(Pods.ready("closed", "10.244.0.5", "a")));
    kube.create(aService("open").with("members", "pods"));
    var apart = Pods.ready("open-1", "10.244.1.5", "b");
    kube.setPods("open", List.of(apart));
    settle();
    assertServes("open");

    kube.setPods("open", List.of(apart, Pods.ready("open-2", "10.244.0.6", "a")));
    settle();

    assertRestricted("closed", 80);
    assertThat(condition("open")).isEqualTo("False LoadBalancerWouldOpenAnother");
    assertThat(cloud.targets(address("open"), 80)).containsExactly(apart.address());
  }

  @ParameterizedTest
  @CsvSource({"1024, true", "1025, false", "1056, false", "1057, true"})
  void anAmphorasPeerPortsCannotBeRestricted(int port, boolean enforced) {
    create(restricted("web").tcp(port));

    if (enforced) {
      assertRestricted("web", port);
    } else {
      assertThat(condition("web")).isEqualTo(IGNORED);
      assertThat(explanation("web")).contains("below 1025 or above 1056");
      assertNothingLeft();
    }
  }

  @ParameterizedTest
  @CsvSource({"a10, '', false", "a10, a10, true", "f5, '', true"})
  void anUnknownProviderEnforcesRangesOnlyIfCloudConfVouchesForIt(
      String provider, String vouched, boolean enforced) {
    cloud.settings().providers(List.of("amphora", provider));
    cluster.configure("lb-provider=" + provider, "source-range-providers=" + vouched);

    create(restricted("web"));

    assertThat(condition("web")).isEqualTo(enforced ? "True Ready" : IGNORED);
    assertThat(octavia("listeners")).hasSize(enforced ? 1 : 0);
  }
}
