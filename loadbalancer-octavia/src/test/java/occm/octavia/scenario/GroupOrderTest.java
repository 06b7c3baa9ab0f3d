package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A group's result does not depend on which of its Services came first. */
class GroupOrderTest extends LoadBalancerScenario {
  private static final List<String> BOTH = List.of("web", "api");

  /** The second is applied a moment after the first has been seen. */
  private void apply(String annotation, String value, String... holders) {
    for (var name : BOTH) {
      var service = aService(name).tcp(80 + BOTH.indexOf(name)).with("group", "edge");
      kube.create(List.of(holders).contains(name) ? service.with(annotation, value) : service);
      cluster.runSeconds(1);
    }
    settle();
    BOTH.forEach(this::assertServes);
  }

  private String freeAddress() {
    return text(floatingIp("", ""), "floating_ip_address");
  }

  @ParameterizedTest
  @ValueSource(strings = {"web", "api"})
  void eitherServiceCanNameTheAddress(String holder) {
    var address = freeAddress();

    apply("floating-ip", address, holder);

    assertThat(BOTH).map(this::address).containsOnly(address);
  }

  @ParameterizedTest
  @CsvSource({
    "web, web api",
    "web, api web",
    "api, web api",
    "api, api web",
    "web api, web api",
    "web api, api web"
  })
  void anyServicesProtectionCountsInEitherOrderOfDeletion(String holders, String deleted) {
    apply("deletion-protection", "true", holders.split(" "));
    var id = idOf("web");
    var address = address("web");

    List.of(deleted.split(" ")).forEach(this::delete);

    assertThat(kube.services()).hasSize(1);
    assertThat(octavia("listeners")).isEmpty();
    create(aService("next").with("adopt", id));
    assertThat(address("next")).isEqualTo(address);
    delete("next");
    assertThat(octavia("loadbalancers")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"web api", "api web"})
  void aGuestsKeptAddressStaysInEitherOrderOfDeletion(String deleted) {
    apply("keep-floatingip", "true", "api");

    List.of(deleted.split(" ")).forEach(this::delete);

    assertThat(octavia("loadbalancers")).isEmpty();
    assertThat(floatingIps()).hasSize(1);
  }

  @Test
  void aGuestCanTakeItsProtectionBack() {
    apply("deletion-protection", "true", "api");

    edit("api", api -> api.without("deletion-protection"));
    BOTH.forEach(this::delete);

    assertNothingLeft();
  }

  @ParameterizedTest
  @CsvSource({
    "floating-ip, web api",
    "floating-ip, api web",
    "recreate, web api",
    "recreate, api web"
  })
  void aGroupIsMovedOrRebuiltOnceAllAskForIt(String annotation, String order) {
    cluster.configure("drift-check-interval=0");
    apply("", "");
    var id = idOf("web");
    var expected = annotation.equals("recreate") ? address("web") : freeAddress();
    var value = annotation.equals("recreate") ? id : expected;

    assertNoWrites(() -> edit(order.split(" ")[0], service -> service.with(annotation, value)));
    edit(order.split(" ")[1], service -> service.with(annotation, value));

    BOTH.forEach(this::assertServes);
    assertThat(BOTH).map(this::address).containsOnly(expected);
    assertThat(text(only("loadbalancers"), "id").equals(id))
        .isEqualTo(!annotation.equals("recreate"));
    assertThat(floatingIps()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"web api", "api web"})
  void ofTwoLiveServicesThatJoinAtOnceTheOlderKeepsItsAddress(String order) {
    create(aService("web"));
    create(aService("api").tcp(81));
    var address = address("web");

    for (var name : order.split(" ")) {
      kube.edit(name, service -> service.with("group", "edge"));
    }
    assertThat(
            new Operator(cluster, cloud, time)
                .plan("api")
                .plan()
                .waits()
                .outcome()
                .orElseThrow()
                .activity())
        .contains("Service default/web");
    settle();

    BOTH.forEach(this::assertServes);
    assertThat(BOTH).map(this::address).containsOnly(address);
  }
}
