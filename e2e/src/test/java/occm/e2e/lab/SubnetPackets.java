package occm.e2e.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import occm.e2e.Polling;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** VIPs and members that are not on cloud.conf's IPv4 subnet. */
class SubnetPackets extends Packets {
  private static final String ANNEX_NODE = "annex-0";

  @RegisterExtension static final LabBed bed = LabBed.managed("pod-members=true");

  /** It has no pod, and is a member of every Service here that has Nodes as members. */
  @BeforeAll
  static void addANodeOnAnotherSubnet() {
    bed.lab().run("node", ANNEX_NODE, "annex");
    Polling.await(ANNEX_NODE + " has routes").until(() -> bed.machines().isRouted(ANNEX_NODE));
  }

  @AfterAll
  static void removeThatNode() {
    bed.lab().kube().nodes().withName(ANNEX_NODE).delete();
    bed.lab()
        .cloud()
        .send("compute", "DELETE", "/servers/" + bed.machines().serverId(ANNEX_NODE), Map.of());
    Polling.await("its routes are gone")
        .pollInterval(Duration.ofSeconds(1))
        .until(() -> bed.lab().cloud().neutron("routers", "\"nexthop\":\"10.2.").isEmpty());
  }

  @ParameterizedTest
  @ValueSource(strings = {"amphora", "ovn"})
  @AtOnce
  void anIpv6ServiceGetsAVipOnTheNetworksIpv6Subnet(String provider) {
    var service =
        bed.create(
            "ipv6-" + provider,
            created -> created.getSpec().setIpFamilies(List.of("IPv6")),
            "lb-provider=" + provider);
    service.awaitReady();
    assertThat(service.call(80).address()).startsWith("fd00:10:");
    bed.from(Machines.INSIDE).assertServes(service.call(80));

    service.annotate("subnet-id=" + bed.lab().id("private_ipv6_subnet"));
    service.awaitReady();
    bed.from(Machines.INSIDE).assertServes(service.call(80));
  }

  @ParameterizedTest
  @ValueSource(strings = {"amphora", "ovn"})
  @AtOnce
  void aVipOnAnotherRoutedSubnetReachesPodsAndNodes(String provider) {
    var service =
        bed.create(
            "annex-" + provider,
            "lb-provider=" + provider,
            "members=pods",
            "subnet-id=" + bed.lab().id("annex_subnet"));
    service.awaitReady();
    assertThat(bed.outside().assertServes(service.call(80), 2 * Traffic.ROUND))
        .extracting(reply -> reply.saw("pod"))
        .contains("web-0", "web-1", "web-2");

    service.annotate("members-");
    assertServesThroughBothSubnets(service);
  }

  @ParameterizedTest
  @ValueSource(strings = {"amphora", "ovn"})
  @AtOnce
  void aNodeOnASecondSubnetServes(String provider) {
    assertServesThroughBothSubnets(bed.create("nodes-" + provider, "lb-provider=" + provider));
  }

  /** kube-proxy gives a call its own Node's address when it passes it to another Node's pod. */
  private static void assertServesThroughBothSubnets(LabService service) {
    service.awaitReady();
    assertThat(bed.outside().assertServes(service.call(80), 3 * Traffic.ROUND))
        .extracting(reply -> reply.saw("peer"))
        .contains(bed.machines().addressesOf(ANNEX_NODE).getFirst())
        .anyMatch(peer -> peer.startsWith("10.0."));
  }

  @Test
  @AtOnce
  void ovnWithAVipThatNoRouterJoinsToTheMembersIsRefused() {
    var service =
        bed.create(
            "unrouted",
            created ->
                created
                    .getMetadata()
                    .getAnnotations()
                    .put("service.beta.kubernetes.io/openstack-internal-load-balancer", "true"),
            "lb-provider=ovn",
            "subnet-id=" + bed.lab().id("storage_subnet"));
    service.awaitReason("SubnetsNotRouted");
    assertThat(bed.lab().cloud().octavia("loadbalancers", "_unrouted")).isEmpty();
    assertThat(bed.lab().cloud().neutron("security-groups", "unrouted")).isEmpty();
  }
}
