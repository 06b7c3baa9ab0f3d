package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.Cluster;
import occm.octavia.rig.LoadBalancerScenario;
import occm.sim.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupTest extends LoadBalancerScenario {
  private static final List<String> ALL = List.of("web", "api", "db", "mail");

  private static ServiceDraft member(String name, boolean internal) {
    return aService(name)
        .tcp(80 + ALL.indexOf(name))
        .with("group", "edge")
        .with(ServiceDraft.INTERNAL, "" + internal);
  }

  private void createAll(boolean internal) {
    ALL.forEach(name -> kube.create(member(name, internal)));
    settle();
  }

  private String host() {
    return text(only("loadbalancers"), "name").replaceAll(".*_", "");
  }

  private String guest() {
    return ALL.stream().filter(name -> !name.equals(host())).findFirst().orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void servicesCreatedTogetherGetOneLoadBalancerAndTheLastRemovesIt(boolean internal) {
    createAll(internal);

    assertThat(cloud.calls().count(call -> call.is("POST", "lbaas/loadbalancers"))).isOne();
    ALL.forEach(this::assertServes);
    assertThat(ALL.stream().map(this::address).distinct()).hasSize(1);
    assertThat(floatingIps()).hasSize(internal ? 0 : 1);
    assertThat(kube.reasons()).doesNotContain("SyncLoadBalancerFailed");
    assertConverged();

    var address = address("web");
    var host = host();
    delete(host);
    create(
        aService("later").tcp(99).with("group", "edge").with(ServiceDraft.INTERNAL, "" + internal));
    assertThat(address("later")).isEqualTo(address);
    ALL.stream()
        .filter(name -> !name.equals(host))
        .forEach(
            name -> {
              assertServes(name);
              delete(name);
            });
    assertServes("later");
    delete("later");
    assertNothingLeft();
  }

  @Test
  void aCreateThatLandsLateLeavesOneAllTheSame() {
    cloud
        .faults()
        .times(
            1,
            call -> call.is("POST", "lbaas/loadbalancers"),
            new Fault.LateCommit(Duration.ofSeconds(70)));
    createAll(false);
    cluster.runSeconds(3 * DRIFT_CHECK);

    assertThat(List.of(octavia("loadbalancers"), floatingIps())).allMatch(all -> all.size() == 1);
    ALL.forEach(this::assertServes);
  }

  @Test
  void aLiveServiceKeepsItsAddressIfItIsFirstAndMovesIfItIsNot() {
    create(aService("web"));
    create(aService("api").tcp(81));
    var address = address("web");
    Stream.of("web", "api").forEach(name -> edit(name, service -> service.with("group", "edge")));

    assertThat(List.of(address("web"), address("api"))).containsOnly(address);
    assertThat(floatingIps()).hasSize(1);

    edit("api", api -> api.without("group"));
    assertThat(address("api")).isNotEqualTo(address);
    assertThat(cloud.carries(address, 81)).isFalse();
    edit("web", web -> web.without("group"));
    assertThat(octavia("loadbalancers")).allMatch(root -> strings(root, "tags").size() == 3);
    Stream.of("web", "api").forEach(this::assertServes);
  }

  @Test
  void groupsOfOtherNamesNamespacesAndClustersAreApart() {
    var other = new Cluster(cloud, time, 2);
    other.name = "other";
    other.addNode("x");
    other.kube.create(aService("web").with("group", "edge"));
    other.runSeconds(20);
    Stream.of(
            aService("web").with("group", "edge"),
            aService("api").with("group", "core"),
            aService("team/web").with("group", "edge"))
        .forEach(kube::create);
    settle();
    assertThat(octavia("loadbalancers")).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource({
    "port, LoadBalancerPortInUse",
    "internal, LoadBalancerGroupConflict",
    "lb-provider, LoadBalancerGroupConflict",
    "address, LoadBalancerGroupConflict"
  })
  void oneThatDisagreesFailsAlone(String about, String reason) {
    create(member("web", false));
    var late = member("api", about.equals("internal"));
    assertNoWrites(
        () ->
            create(
                switch (about) {
                  case "port" -> late.tcp(80);
                  case "lb-provider" -> late.with(about, "ovn");
                  case "address" -> late.at("203.0.113.77");
                  default -> late;
                }));

    assertThat(condition("api")).isEqualTo("False " + reason);
    assertServes("web");
    assertNoWrites(() -> delete("api"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theHostCannotExposeOrCutOffItsGuestsUntilAllAgree(boolean internal) {
    createAll(internal);
    assertNoWrites(
        () -> edit(host(), service -> service.with(ServiceDraft.INTERNAL, "" + !internal)));
    assertThat(condition(host())).isEqualTo("False LoadBalancerGroupConflict");
    assertServes(guest());

    ALL.forEach(
        name -> kube.edit(name, service -> service.with(ServiceDraft.INTERNAL, "" + !internal)));
    settle();
    ALL.forEach(this::assertServes);
    assertThat(floatingIps()).hasSize(internal ? 1 : 0);
  }

  @Test
  void aHostThatLeavesTheGroupTakesNothingFromTheOthers() {
    createAll(false);
    for (var group : List.of("", "other")) {
      assertNoWrites(() -> edit(host(), service -> service.with("group", group)));
      assertThat(condition(host())).isEqualTo("False LoadBalancerShared");
    }
    assertServes(guest());
  }

  @Test
  void aMalformedGroupMovesNothing() {
    createAll(false);
    assertNoWrites(() -> edit(guest(), service -> service.with("group", "Edge!")));
    cluster.addNode("c");
    settle();
    assertThat(members()).hasSize(3 * ALL.size());
  }

  @Test
  void aDeletedLoadBalancerIsRebuiltOnceForAll() {
    createAll(false);
    var address = address("web");
    byHand("DELETE", "loadbalancers/" + idOf("web") + "?cascade=true", "");
    cluster.runSeconds(5 * DRIFT_CHECK);

    assertThat(octavia("loadbalancers")).hasSize(1);
    ALL.forEach(this::assertServes);
    assertThat(ALL).map(this::address).containsOnly(address);
  }
}
