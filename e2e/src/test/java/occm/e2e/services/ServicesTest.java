package occm.e2e.services;

import static occm.e2e.NewService.aService;
import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.LoadBalancerIngressBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import occm.e2e.Inventory;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServicesTest {
  private static final String PREFIX = "loadbalancer.openstack.org/";

  @RegisterExtension final Testbed bed = new Testbed();

  private Service web() {
    return bed.kube().services().withName("web").get();
  }

  private void patch(String json) {
    bed.kube().services().withName("web").patch(PatchContext.of(PatchType.JSON_MERGE), json);
  }

  private Inventory cloud() {
    return Inventory.of(bed.cloud());
  }

  private List<Event> events() {
    return bed.kube().v1().events().withField("involvedObject.name", "web").list().getItems();
  }

  private void awaitEvents(String... reasons) {
    await("the events")
        .untilAsserted(() -> assertThat(events()).extracting(Event::getReason).contains(reasons));
  }

  private Condition awaitCondition(String status) {
    return await("the condition is " + status)
        .until(
            () -> web().getStatus().getConditions(),
            all -> all.size() == 1 && all.getFirst().getStatus().equals(status))
        .getFirst();
  }

  @ParameterizedTest(name = "--use-service-account-credentials={0}")
  @ValueSource(booleans = {false, true})
  void aLoadBalancerFollowsItsServiceFromCreationToDeletion(boolean accounts) {
    var first = bed.node("worker-0");
    bed.controller()
        .rights(Rights.UPSTREAM)
        .flags("--use-service-account-credentials=" + accounts)
        .configured("[LoadBalancer]", "create-monitor=true", "manage-security-groups=true")
        .start();
    bed.awaitInitialised("worker-0");

    aService("web").createIn(bed.kube());
    var address = bed.awaitAddress("web");
    assertThat(awaitCondition("True").getReason()).isEqualTo("Ready");
    var id = cloud().loadBalancers().getFirst().path("id").asString();
    assertThat(cloud().floatingIps())
        .extracting(ip -> ip.path("floating_ip_address").asString())
        .containsExactly(address);
    assertThat(web().getStatus().getLoadBalancer().getIngress())
        .containsExactly(
            new LoadBalancerIngressBuilder().withIp(address).withIpMode("VIP").build());
    assertThat(web().getFinalizers())
        .containsExactly("service.kubernetes.io/load-balancer-cleanup");
    assertThat(web().getMetadata().getAnnotations())
        .isEqualTo(
            Map.of(PREFIX + "load-balancer-id", id, PREFIX + "load-balancer-address", address));
    assertThat(cloud().pools()).containsExactly(Set.of(first.address()));
    assertThat(cloud().securityGroups()).hasSize(1);
    awaitEvents("EnsuringLoadBalancer", "EnsuredLoadBalancer");

    patch(
        """
        {"spec": {"ports": [{"name": "a", "port": 443}, {"name": "b", "port": 53, "protocol": "UDP"}]}}""");
    await("the new ports").until(() -> cloud().listeners().equals(List.of("TCP:443", "UDP:53")));
    var both = Set.of(first.address(), bed.node("worker-1").address());
    await("the new member").until(() -> cloud().pools().equals(List.of(both, both)));
    awaitCondition("True");
    assertThat(events()).extracting(Event::getType).containsOnly("Normal");

    patch("{\"metadata\": {\"annotations\": {\"" + PREFIX + "connection-limit\": \"many\"}}}");
    awaitEvents("SyncLoadBalancerFailed");
    assertThat(awaitCondition("False").getMessage()).contains("connection-limit", "many");
    assertThat(bed.awaitAddress("web")).isEqualTo(address);

    patch("{\"spec\": {\"type\": \"NodePort\"}}");
    await("the finalizer goes").until(() -> web().getFinalizers().isEmpty());
    assertThat(cloud().leftovers()).isEmpty();
    assertThat(web().getStatus().getLoadBalancer().getIngress()).isEmpty();
    assertThat(web().getStatus().getConditions()).isEmpty();
    assertThat(web().getMetadata().getAnnotations()).containsOnlyKeys(PREFIX + "connection-limit");
    awaitEvents("DeletingLoadBalancer", "DeletedLoadBalancer");

    patch("{\"metadata\": {\"annotations\": null}, \"spec\": {\"type\": \"LoadBalancer\"}}");
    bed.awaitAddress("web");
    assertThat(cloud().pools()).containsExactly(both, both);
    bed.deleteService("web");
    assertThat(cloud().leftovers()).isEmpty();
  }
}
