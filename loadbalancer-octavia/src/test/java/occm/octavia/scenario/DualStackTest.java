package occm.octavia.scenario;

import static occm.core.model.ServicePort.Protocol.UDP;
import static occm.core.net.IpFamily.IPV4;
import static occm.core.net.IpFamily.IPV6;
import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.core.model.Ingress;
import occm.core.net.IpFamily;
import occm.core.rig.ServiceDraft;
import occm.octavia.model.Addresses;
import occm.octavia.model.step.Action;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import occm.sim.Fault;
import occm.sim.model.Quota;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DualStackTest extends LoadBalancerScenario {
  private static final String CLIENT4 = "192.0.2.1";
  private static final String CLIENT6 = "2001:db8::1";

  private List<String> addresses() {
    return kube.get("web").ingress().stream().map(Ingress::ip).toList();
  }

  private static ServiceDraft dualStack(IpFamily... families) {
    return aService("web").families(families).with("dual-stack", "true");
  }

  @ParameterizedTest
  @CsvSource({"amphora, IPV4, IPV6", "amphora, IPV6, IPV4", "ovn, IPV4, IPV6", "ovn, IPV6, IPV4"})
  void bothAddressesServeInTheOrderOfTheFamilies(String provider, IpFamily first, IpFamily second) {
    cluster.configure("manage-security-groups=true");
    create(dualStack(first, second).port(UDP, 53).with("lb-provider", provider));

    assertThat(condition("web")).isEqualTo("True Ready");
    assertThat(addresses()).map(Addresses::familyOf).containsExactly(first, second);
    assertThat(addresses())
        .contains(text(only("floatingips"), "floating_ip_address"))
        .allMatch(address -> cloud.carries(address, 80));
    assertThat(rows(members(), "protocol_port").stream().filter("30053"::equals))
        .as("UDP members of both families")
        .hasSize(4);
    assertConverged();

    delete("web");
    assertNothingLeft();
    assertThat(vipPorts()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "192.0.2.0/24, true, false",
    "2001:db8::/32, false, true",
    "192.0.2.0/24 2001:db8::/32, true, true",
    "0.0.0.0/0, true, false"
  })
  void rangesOfOneFamilyLeaveTheOtherClosed(String ranges, boolean four, boolean six) {
    create(dualStack(IPV4, IPV6).from(ranges.split(" ")));

    assertThat(cloud.carries(CLIENT4, addresses().getFirst(), 80)).isEqualTo(four);
    assertThat(cloud.carries(CLIENT6, addresses().getLast(), 80)).isEqualTo(six);
    assertThat(kube.reasons().contains("LoadBalancerFamilyClosed")).isEqualTo(!(four && six));
    assertConverged();
  }

  @Test
  void onOvnTheGroupAdmitsOnlyTheFamilyThatTheRangesName() {
    cluster.configure("manage-security-groups=true");
    create(dualStack(IPV4, IPV6).with("lb-provider", "ovn").from("192.0.2.0/24"));
    assertThat(rows(groups().getFirst().path("security_group_rules"), "remote_ip_prefix"))
        .containsExactly("192.0.2.0/24");

    edit("web", ServiceDraft::from);
    assertThat(rows(groups().getFirst().path("security_group_rules"), "remote_ip_prefix"))
        .containsExactlyInAnyOrder("0.0.0.0/0", "::/0");
  }

  @Test
  void aLiveServiceGetsItsSecondAddressByRecreateAndKeepsItsFirst() {
    create(aService("web").families(IPV4, IPV6));
    var first = address("web");
    assertNoWrites(() -> edit("web", web -> web.with("dual-stack", "true")));
    assertThat(condition("web")).isEqualTo("False LoadBalancerChangeNeedsRecreate");

    followAnnotationIn("web", explanation("web"));
    assertThat(addresses())
        .hasSize(2)
        .startsWith(first)
        .allMatch(address -> cloud.carries(address, 80));
  }

  @Test
  void withoutTheAnnotationTheSecondAddressIsNoLongerServed() {
    create(dualStack(IPV4, IPV6));
    var both = addresses();
    edit("web", web -> web.without("dual-stack"));

    assertThat(addresses()).containsExactly(both.getFirst());
    assertThat(cloud.carries(CLIENT6, both.getLast(), 80)).isFalse();
    assertServes("web");
  }

  @Test
  void aRefusedCreateOnOvnLeavesNeitherPort() {
    cloud.settings().quota(Quota.MEMBERS, 0);
    cloud.faults().always(call -> call.path().startsWith("lbaas/quotas"), new Fault.Status(403));
    create(dualStack(IPV4, IPV6).with("lb-provider", "ovn"));
    assertThat(vipPorts()).hasSize(2);

    delete("web");
    cluster.runSeconds(300);
    assertThat(vipPorts()).isEmpty();
  }

  @Test
  void aPlanMarksTheAddressThatClosesWhenDualStackIsRemoved() {
    create(aService("web").families(IpFamily.IPV4, IpFamily.IPV6).with("dual-stack", "true"));
    kube.edit("web", web -> web.without("dual-stack"));

    var plan = new Operator(cluster, cloud, time).plan("web").plan();

    assertThat(plan.steps()).map(plan::impactOf).contains(Action.Impact.CHANGES_ADDRESS);
  }

  @Test
  void preferDualStackOnANetworkOfOneFamilyGetsOneAddressAndAWarning() {
    create(
        aService("web")
            .families(IpFamily.IPV4, IpFamily.IPV6)
            .preferDualStack()
            .with("dual-stack", "true")
            .internal()
            .with("subnet-id", ids.storageSubnetId())
            .with("member-subnet-id", ids.privateSubnetId()));

    assertServes("web");
    assertThat(kube.get("web").ingress()).hasSize(1);
    assertThat(kube.message("LoadBalancerFamilyClosed")).contains("no IPv6 subnet");
    assertConverged();
  }
}
