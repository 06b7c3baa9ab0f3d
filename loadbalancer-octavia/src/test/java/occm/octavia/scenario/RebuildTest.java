package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import occm.core.rig.ServiceDraft;
import occm.octavia.model.step.Action;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import occm.sim.model.Quota;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * With a floating IP, {@code recreate} makes the new load balancer before it deletes the old one.
 */
class RebuildTest extends LoadBalancerScenario {
  private final String flavor = cloud.loadBalancers().addFlavor("large");
  private final Operator operator = new Operator(cluster, cloud, time);

  RebuildTest() {
    cloud.settings().bootTime(Duration.ofSeconds(20));
  }

  private void recreate(String name, UnaryOperator<ServiceDraft> change) {
    var id = idOf(name);
    kube.edit(name, service -> change.apply(service).with("recreate", id));
  }

  private void resize(String name) {
    recreate(name, service -> service.with("flavor-id", flavor));
  }

  /** Every port of these Services answers in every second. */
  private void runServing(int seconds, String... names) {
    for (int second = 0; second < seconds; second++) {
      cluster.runSeconds(1);
      for (var name : names) {
        for (var port : kube.get(name).spec().ports()) {
          assertThat(cloud.carries(address(name), port.port()))
              .as("%s after %d s", name, second)
              .isTrue();
        }
      }
    }
  }

  private void createGroup() {
    kube.create(aService("web").with("group", "edge"));
    kube.create(aService("api").tcp(81).with("group", "edge"));
    cluster.runSeconds(60);
  }

  @ParameterizedTest
  @CsvSource({
    "lb-provider, ovn",
    "x-forwarded-for, true",
    "enable-health-monitor, true",
    "hostname, web.example.com"
  })
  void theAddressAnswersThroughout(String annotation, String value) {
    cluster.configure("manage-security-groups=true");
    create(aService("web").from("192.0.2.0/24"));
    var address = address("web");
    var old = idOf("web");

    recreate("web", web -> web.with(annotation, value));
    for (int second = 0; second < 70; second++) {
      cluster.runSeconds(1);
      assertThat(
              List.of(
                  cloud.carries("192.0.2.9", address, 80),
                  cloud.carries("198.51.100.9", address, 80)))
          .as("after %d s", second)
          .containsExactly(true, false);
    }

    assertThat(text(only("loadbalancers"), "id")).isEqualTo(idOf("web")).isNotEqualTo(old);
    assertThat(condition("web")).isEqualTo("True Ready");
    assertConverged();
  }

  @Test
  void planShowsTheWholeRebuildAndMarksNothing() {
    create(aService("web"));
    resize("web");

    var plan = operator.plan("web").plan();

    assertThat(plan.steps())
        .map(step -> step.describe().split(" ")[0] + " " + plan.impactOf(step))
        .containsExactly("create NONE", "move NONE", "delete NONE");
  }

  @Test
  void withoutQuotaForBothPlanMarksTheGapAndSaysWhy() {
    create(aService("web"));
    cloud.settings().quota(Quota.LOAD_BALANCERS, 1);
    resize("web");

    var plan = operator.plan("web").plan();

    assertThat(plan.impactOf(plan.steps().getFirst())).isEqualTo(Action.Impact.INTERRUPTS_TRAFFIC);
    assertThat(plan.notes().values())
        .singleElement()
        .asString()
        .contains("quota", "no room for both");
    settle();
    assertThat(text(only("loadbalancers"), "flavor_id")).isEqualTo(flavor);
    assertServes("web");
  }

  @Test
  void rebuildsTakeTurnsWithQuotaForOneMore() {
    kube.create(aService("api"));
    create(aService("web"));
    cloud.settings().quota(Quota.LOAD_BALANCERS, 3);

    resize("web");
    resize("api");
    runServing(110, "web", "api");

    assertThat(rows(octavia("loadbalancers"), "flavor_id")).containsExactly(flavor, flavor);
  }

  @Test
  void aSuccessorThatFailsIsTriedAgainWhileTheOldOneServesAndFollowsTheNodes() {
    create(aService("web"));
    IntStream.range(0, 3).forEach(_ -> cloud.loadBalancers().failNextBoot());

    resize("web");
    runServing(97, "web");
    var c = cluster.addNode("c");
    runServing(3, "web");
    assertThat(cloud.targets(address("web"), 80)).contains(c.address());
    assertThat(failure()).contains("The old one serves on.");

    runServing(90, "web");
    assertThat(text(only("loadbalancers"), "flavor_id")).isEqualTo(flavor);
  }

  @Test
  void membersFollowTheNodesOnBothWhileTheSuccessorBoots() {
    createGroup();
    resize("web");
    resize("api");
    cluster.runSeconds(3);

    var c = cluster.addNode("c");
    kube.deleteNode("b");
    runServing(5, "web", "api");
    assertThat(List.of(80, 81))
        .allSatisfy(
            port ->
                assertThat(cloud.targets(address("web"), port))
                    .containsExactlyInAnyOrder(a.address(), c.address()));

    runServing(50, "web", "api");
    assertThat(text(only("loadbalancers"), "flavor_id")).isEqualTo(flavor);
    assertThat(rows(members(), "name")).containsExactlyInAnyOrder("a", "c", "a", "c");
    assertServes("web");
    assertServes("api");
    assertThat(idOf("api")).isEqualTo(idOf("web"));
  }

  @Test
  void aGuestKeepsItsListenerOnTheOldOneAndGetsItsNewProtocolOnTheSuccessor() {
    createGroup();

    recreate("api", api -> api.with("x-forwarded-for", "true"));
    recreate("web", web -> web);
    runServing(60, "web", "api");

    assertThat(rows(octavia("listeners"), "protocol", "protocol_port"))
        .containsExactlyInAnyOrder("TCP 80", "HTTP 81");
  }

  @Test
  void aGuestWhoseNewProtocolWaitsForAFailingHostSaysSo() {
    createGroup();

    recreate("api", api -> api.with("x-forwarded-for", "true"));
    recreate("web", web -> web.with("lb-provider", "missing"));
    runServing(40, "web", "api");

    assertThat(condition("api")).isEqualTo("False LoadBalancerShared");
    assertThat(explanation("api")).contains("Service default/web fails with InvalidSetting");
  }

  @Test
  void aGuestThatCannotServeOnTheSuccessorKeepsTheGroupWhereItIs() {
    createGroup();
    edit("api", api -> api.with("x-forwarded-for", "true"));
    var old = idOf("web");

    recreate("web", web -> web.with("lb-provider", "ovn"));
    recreate("api", api -> api);
    runServing(70, "web", "api");

    assertThat(explanation("web"))
        .contains("was kept", "Service default/api", "UnsupportedSetting");
    List.of("web", "api")
        .forEach(
            name -> kube.edit(name, service -> service.without("recreate").without("lb-provider")));
    runServing(20, "web", "api");
    assertThat(text(only("loadbalancers"), "id")).isEqualTo(old);
  }

  @Test
  void aSecondEditReplacesTheSuccessor() {
    create(aService("web"));
    resize("web");
    cluster.runSeconds(5);
    var larger = cloud.loadBalancers().addFlavor("larger");

    kube.edit("web", web -> web.with("flavor-id", larger));
    runServing(70, "web");

    assertThat(text(only("loadbalancers"), "flavor_id")).isEqualTo(larger);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 25})
  void aDeletionHalfwayLeavesNothing(int seconds) {
    cluster.configure("manage-security-groups=true");
    create(aService("web"));
    resize("web");
    cluster.runSeconds(seconds);
    assertThat(octavia("loadbalancers")).hasSize(2);

    delete("web");

    assertNothingLeft();
  }

  @Test
  void anotherSubnetOfTheRouterTakesOverWithNoGap() {
    create(aService("web"));
    cloud
        .tenant()
        .put(
            NETWORK,
            "routers/" + ids.routerId() + "/add_router_interface",
            "{\"subnet_id\":\"" + ids.storageSubnetId() + "\"}");

    recreate(
        "web",
        web ->
            web.with("subnet-id", ids.storageSubnetId())
                .with("member-subnet-id", ids.privateSubnetId()));
    runServing(60, "web");

    assertThat(text(only("loadbalancers"), "vip_subnet_id")).isEqualTo(ids.storageSubnetId());
    assertServes("web");
  }

  @Test
  void aSubnetThatTheFloatingIpCannotReachIsRefusedBeforeAnyWrite() {
    create(aService("web"));
    var network = text(neutron("networks", "{'network':{}}"), "id");
    var subnet =
        text(
            neutron(
                "subnets",
                "{'subnet':{'network_id':'%s','cidr':'10.9.0.0/24','ip_version':4}}"
                    .formatted(network)),
            "id");

    assertNoWrites(
        () -> {
          recreate(
              "web",
              web -> web.with("subnet-id", subnet).with("member-subnet-id", ids.privateSubnetId()));
          settle();
        });

    assertThat(condition("web")).isEqualTo("False SubnetsNotRouted");
    assertThat(explanation("web")).contains(subnet, address("web"));
  }

  @Test
  void aProviderWhoseTrafficTheNodesWouldRefuseIsRefusedBeforeAnyWrite() {
    cluster.preparesNetwork = false;
    var group = text(cloud.tenant().list(NETWORK, "security-groups?name=default").getFirst(), "id");
    neutron(
        "security-group-rules",
        "{'security_group_rule':{'security_group_id':'%s','direction':'ingress','remote_ip_prefix':'10.0.0.0/20'}}"
            .formatted(group));
    create(aService("web"));
    assertServes("web");
    cluster.configure("allow-unenforced-source-ranges=true");

    assertNoWrites(
        () -> {
          recreate("web", web -> web.with("lb-provider", "ovn").from("192.0.2.0/24"));
          settle();
        });

    assertThat(condition("web")).isEqualTo("False NodePortBlocked");
  }

  @Test
  void aChangeOfProtocolIsDownForTwoWritesAndPlanNamesTheWayRoundIt() {
    create(aService("web").tcp(80, 81));
    kube.edit("web", web -> web.with("x-forwarded-for.81", "true"));
    assertThat(operator.plan("web").plan().notes().values())
        .singleElement()
        .asString()
        .contains("recreate: " + idOf("web"));
    cloud.calls().clear();

    for (int second = 0; second < 20; second++) {
      cluster.addNode("node-" + second);
      cluster.runSeconds(1);
    }
    settle();

    var writes =
        cloud.calls().writes().stream()
            .map(call -> call.method() + " " + call.path().replaceAll("/[0-9a-f-]{36}.*", ""))
            .filter(call -> call.contains("lbaas"))
            .toList();
    assertThat(writes).containsSequence("DELETE lbaas/listeners", "POST lbaas/listeners");
  }
}
