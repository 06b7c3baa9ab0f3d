package occm.octavia.model.stored;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.octavia.model.Owner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** These names are stored in users' clouds, so none may ever change. */
class NamesTest {
  private static final String UID = "0a1b2c3d-4e5f-6071-8293-a4b5c6d7e8f9";

  private final Names names = new Names("prod", "c1", new Owner("shop", "web", UID));

  @Test
  void theStoredFormat() {
    assertThat(
            List.of(
                names.loadBalancer(),
                names.inTreeLoadBalancer(),
                Names.child("pool", 2, names.loadBalancer()),
                Names.serialMember("w1", "10.0.0.5", 30080),
                names.securityGroup(),
                names.description(),
                names.floatingIpDescription(),
                names.securityGroupDescription(),
                names.clusterTag(),
                names.serviceTag(),
                Tags.KEEP))
        .containsExactly(
            "kube_service_prod_shop_web",
            "a0a1b2c3d4e5f60718293a4b5c6d7e8f",
            "pool_2_kube_service_prod_shop_web",
            "member_w1_10.0.0.5_30080",
            "lb-sg-" + UID + "-shop-web",
            "Kubernetes external service shop/web from cluster prod",
            "Floating IP for Kubernetes external service shop/web from cluster prod",
            "Security Group for shop/web Service LoadBalancer in cluster prod",
            "occm_cluster_c1",
            "occm_service_" + UID,
            "occm_keep");
  }

  @Test
  void aLongNameIsCutBeforeAndAfterItIsEmbedded() {
    var name = new Names("c".repeat(300), "c1", new Owner("shop", "web", UID)).loadBalancer();
    var child = Names.child("listener", 0, name);

    assertThat(name).hasSize(255);
    assertThat(child).isEqualTo("listener_0_" + name.substring(0, 244));
    assertThat(Names.isChild(child, "listener", List.of(name))).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "pool_1_kube_service_old_name_shop_web, pool_1_kube_service_prod_shop_web",
    "pool_1_kube_service_old_shop_other, pool_1_kube_service_old_shop_other",
    "by hand, by hand"
  })
  void onlyThisServicesChildrenAreRenamed(String before, String after) {
    assertThat(names.underThisCluster(before)).isEqualTo(after);
  }

  @ParameterizedTest
  @CsvSource({
    "shop/web from cluster old, true",
    "shop/web2 from cluster prod, false",
    "other/web from cluster prod, false"
  })
  void aFloatingIpsDescriptionMustBeThisServicesWhole(String tail, boolean expected) {
    assertThat(names.describesFloatingIp("Floating IP for Kubernetes external service " + tail))
        .isEqualTo(expected);
  }
}
