package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import occm.octavia.rig.LoadBalancerScenario;
import occm.sim.Call;
import org.junit.jupiter.api.Test;

/** What many Services cost together, and that sharing a reading hides nothing from any of them. */
class SharedReadsTest extends LoadBalancerScenario {
  private void createServices(int count) {
    cluster.configure("create-monitor=true", "manage-security-groups=true");
    IntStream.range(0, count)
        .forEach(
            index -> kube.create(aService("web-" + index).tcp(80 + index).local(index % 2 == 0)));
    settle();
  }

  private int gets(String pattern) {
    return cloud.calls().count(call -> call.is("GET", pattern));
  }

  private int portReadsById() {
    return cloud.calls().count(call -> call.is("GET", "ports") && call.query().startsWith("id="));
  }

  @Test
  void servicesThatEditTheSamePortsTogetherReadThemOnce() {
    createServices(10);
    assertThat(portReadsById()).isEqualTo(1);

    cloud.calls().clear();
    var c = cluster.addNode("c");
    settle();
    assertThat(portReadsById()).isEqualTo(1);
    assertThat(strings(port(c), "security_groups")).containsAll(rows(groups(), "id"));

    cloud.calls().clear();
    IntStream.range(0, 10).forEach(index -> kube.delete("web-" + index));
    settle();
    assertThat(portReadsById()).isEqualTo(1);
    assertThat(cloud.calls().writes()).allMatch(call -> call.status() < 300);
    assertNothingLeft();
  }

  @Test
  void aPortThatChangedSinceTheLastEditIsReadAgainBeforeTheNext() {
    createServices(1);
    cloud
        .tenant()
        .put(NETWORK, "ports/" + a.portIds().getFirst(), "{\"port\":{\"name\":\"renamed\"}}");
    cloud.calls().clear();

    create(aService("later"));

    assertThat(cloud.calls().writes()).noneMatch(call -> call.status() == 412);
    assertThat(strings(port(a), "security_groups")).containsAll(rows(groups(), "id"));
  }

  @Test
  void aGroupComesOffAPortThatGotItSinceThePortsWereListed() {
    createServices(1);
    var outsider = cloud.servers().add("outsider");
    cloud
        .tenant()
        .put(
            NETWORK,
            "ports/" + outsider.portIds().getFirst(),
            "{\"port\":{\"security_groups\":[\"%s\"]}}".formatted(text(groups().getFirst(), "id")));

    delete("web-0");

    assertThat(strings(port(outsider), "security_groups")).isEmpty();
    assertNothingLeft();
  }

  @Test
  void theServerOfADepartedNodeCostsNoFailedWrite() {
    createServices(3);
    cloud.calls().clear();

    cloud.servers().delete(a.id());
    kube.deleteNode("a");
    settle();

    assertThat(cloud.calls().writes())
        .allMatch(call -> call.is("PUT", "lbaas/pools/*/members"))
        .hasSize(3);
  }

  @Test
  void aDriftCheckReadsATenthOfThePoolsAndNoLoadBalancerOnItsOwn() {
    createServices(60);
    cloud.calls().clear();

    cluster.runSeconds(DRIFT_CHECK);

    assertThat(gets("lbaas/pools/*/members")).isEqualTo(6);
    assertThat(gets("lbaas/pools")).as("pages").isEqualTo(2);
    assertThat(List.of(gets("lbaas/loadbalancers"), gets("lbaas/listeners"))).containsOnly(1);
    assertThat(gets("ports"))
        .as("those of the Nodes, and those in the groups")
        .isLessThanOrEqualTo(3);
    assertThat(cloud.calls().matching(Call::isWrite)).isEmpty();
  }

  @Test
  void aSwappedMemberShowsAtTheNextCheckInEveryPool() {
    createServices(6);
    cloud.settings().updateTime(Duration.ZERO);
    var client = cloud.tenant();
    for (var pool : octavia("pools")) {
      var path = "pools/" + text(pool, "id") + "/members";
      client.delete(LOAD_BALANCER, "lbaas/" + path + "/" + text(octavia(path).getFirst(), "id"));
      client.post(
          LOAD_BALANCER,
          "lbaas/" + path,
          "{\"member\":{\"name\":\"stray\",\"address\":\"10.0.9.9\",\"protocol_port\":1}}");
    }

    cluster.runSeconds(DRIFT_CHECK);

    assertThat(rows(members(), "name")).hasSize(12).containsOnly("a", "b");
  }

  @Test
  void aServiceThatWaitsForItsTurnToBootReadsNothingUntilItIsEdited() {
    cluster.configure("max-concurrent-creates=1");
    cloud.settings().bootTime(Duration.ofMinutes(5));
    create(aService("first"));
    create(aService("second"));
    cloud.calls().clear();

    cluster.runSeconds(180);
    assertThat(cloud.calls().all()).allMatch(call -> call.is("GET", "lbaas/loadbalancers/*"));

    edit("second", second -> second.with("connection-limit", "lots"));
    assertThat(failure()).contains("connection-limit");
    edit("second", second -> second.without("connection-limit"));
    cluster.runSeconds(400);
    assertThat(address("second")).isNotEmpty();
  }

  @Test
  void severalBootsAreNoticedWithinThreeSecondsOfTheirEnd() {
    cloud.settings().bootTime(Duration.ofSeconds(30));
    var names = List.of("one", "two", "three");
    names.forEach(name -> kube.create(aService(name)));

    cluster.runSeconds(33);

    assertThat(names).noneMatch(name -> address(name).isEmpty());
  }
}
