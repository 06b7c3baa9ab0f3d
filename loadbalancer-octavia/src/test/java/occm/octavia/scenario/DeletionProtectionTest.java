package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.inspect.Orphan;
import occm.octavia.inspect.Scope;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeletionProtectionTest extends LoadBalancerScenario {
  private final Operator operator = new Operator(cluster, cloud, time);

  private String leaveProtected() {
    cluster.configure("manage-security-groups=true");
    create(aService("web").with("deletion-protection", "true"));
    var address = address("web");
    delete("web");
    return address;
  }

  @Test
  void itOutlivesItsServiceAndServesNothing() {
    var address = leaveProtected();

    assertThat(kube.find("web")).isEmpty();
    assertThat(text(only("floatingips"), "port_id"))
        .isEqualTo(text(only("loadbalancers"), "vip_port_id"));
    assertThat(List.of(octavia("listeners"), octavia("pools"), groups())).allMatch(List::isEmpty);
    assertThat(cloud.carries(address, 80)).isFalse();
    assertThat(operator.orphans(new Scope.Live(operator::view, false)).search().run().orphans())
        .extracting(Orphan::verdict)
        .containsExactly(Orphan.Verdict.PROTECTED, Orphan.Verdict.PROTECTED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"web", "shop"})
  void aLaterServiceAdoptsItWithItsAddress(String name) {
    var address = leaveProtected();
    create(aService(name).tcp(443).with("adopt", text(only("loadbalancers"), "id")));

    assertThat(address(name)).isEqualTo(address);
    assertThat(text(only("loadbalancers"), "name")).endsWith("_" + name);
    assertServes(name);
    assertConverged();

    delete(name);
    assertNothingLeft();
  }

  @Test
  void aNamesakeNeitherUsesNorDeletesItUnasked() {
    leaveProtected();
    assertNoWrites(
        () -> {
          create(aService("web"));
        });
    assertThat(condition("web")).isEqualTo("False LoadBalancerProtected");
    assertNoWrites(() -> delete("web"));
  }

  @Test
  void ofTwoThatAdoptItOnlyOneGetsIt() {
    leaveProtected();
    Stream.of("one", "two")
        .forEach(
            name -> kube.create(aService(name).with("adopt", text(only("loadbalancers"), "id"))));
    settle();
    assertThat(condition("two")).isEqualTo("False LoadBalancerNotOurs");
    assertThat(octavia("loadbalancers")).hasSize(1);
    assertServes("one");
  }

  @Test
  void removingTheAnnotationLiftsIt() {
    create(aService("web").with("deletion-protection", "true"));
    edit("web", web -> web.without("deletion-protection"));
    delete("web");
    assertNothingLeft();
  }

  @Test
  void aServiceThatChangesItsTypeAndBackHasItAgain() {
    create(aService("web").with("deletion-protection", "true"));
    var address = address("web");
    edit("web", web -> web.type("ClusterIP"));
    assertThat(cloud.carries(address, 80)).isFalse();
    edit("web", web -> web.type("LoadBalancer"));
    assertThat(address("web")).isEqualTo(address);
  }
}
