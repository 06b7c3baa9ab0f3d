package occm.octavia.plan;

import static occm.octavia.rig.Given.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.rig.Given;
import occm.openstack.barbican.Barbican;
import occm.openstack.barbican.Certificate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PlacementPlannerTest extends PlanTable {
  private static final String TLS = "default-tls-container-ref";
  private static final String SECRET = "https://keys.example/v1/secrets/s1";

  static Stream<Arguments> rows() {
    return Stream.of(
        row("an unknown subnet is refused", g -> g.asNew().annotate("subnet-id", "typo"), INVALID),
        row(
            "an unknown member subnet is refused",
            g -> g.asNew().annotate("member-subnet-id", "typo"),
            INVALID),
        row("an unknown port is refused", g -> g.asNew().annotate("port-id", "typo"), INVALID),
        row(
            "Nodes without ports give no subnet",
            g -> g.asNew().ports.clear(),
            "error SubnetUnknown"),
        row(
            "an unknown floating subnet is refused",
            g -> g.asNew().annotate("floating-subnet-id", "typo"),
            INVALID),
        row(
            "so is one on another network",
            g ->
                g.asNew()
                    .annotate("floating-network-id", "public")
                    .annotate("floating-subnet-id", "storage"),
            INVALID),
        row(
            "so is a pattern that matches none",
            g -> g.asNew().annotate("floating-subnet", "edge*"),
            INVALID),
        row(
            "without routers the VIP is published",
            g -> g.asNew().answers.put(new Lookup.HasRouters(), false),
            CREATE,
            "warning LoadBalancerForcedInternal"),
        row(
            "a certificate that is not Barbican's is refused",
            g -> g.annotate(TLS, "/etc/tls.pem"),
            INVALID),
        row(
            "so is one that cannot be read",
            g ->
                g.annotate(TLS, SECRET)
                    .answers
                    .put(
                        new Lookup.CertificateState(new Barbican.Reference("secrets", "s1"), true),
                        new Certificate(Certificate.State.MISSING, "")),
            "error CertificateUnavailable"));
  }

  static Stream<Arguments> vips() {
    return Stream.of(
        row("the VIP goes on the Nodes' subnet", Given::asNew, "vip_subnet_id=private"),
        row(
            "on that of most Nodes",
            g -> g.asNew().addNode("b", "10.1.0.12").addNode("c", "10.1.0.13"),
            "vip_subnet_id=storage"),
        row(
            "subnet-id beats the Nodes",
            g -> g.asNew().annotate("subnet-id", "storage"),
            "vip_subnet_id=storage"),
        row(
            "network-id leaves the subnet to Octavia",
            g -> g.asNew().annotate("network-id", "network"),
            "vip_network_id=network"),
        row(
            "port-id beats both, and names its own subnet",
            g ->
                g.asNew()
                    .annotate("network-id", "other")
                    .annotate("port-id", "port-a")
                    .ports
                    .get("a")
                    .set("deviceId", "")
                    .set("deviceOwner", ""),
            "vip_port_id=port-a",
            "vip_subnet_id=private"));
  }

  @ParameterizedTest
  @MethodSource
  void vips(Given given, List<String> expected) {
    var create = (OctaviaAction.CreateLoadBalancer) given.plan().steps().getFirst().action();

    assertThat(
            create.fields().entrySet().stream()
                .map(Object::toString)
                .filter(field -> field.startsWith("vip_")))
        .isEqualTo(expected);
  }

  @Test
  void aFloatingSubnetPatternGivesOneChoicePerMatch() {
    var allocate =
        (FloatingIpAction.Allocate)
            new Given()
                .asNew()
                .annotate("floating-subnet", "public-*")
                .plan()
                .steps()
                .getLast()
                .action();

    assertThat(allocate.choices())
        .map(FloatingIpAction.Choice::subnetId)
        .containsExactly("public-a", "public-b");
  }

  @Test
  void aSettledServiceNeedsOnlyItsSubnetTheSharedGroupsAndThatItsCertificateExists() {
    var given = new Given().annotate(TLS, SECRET);
    given.port80.listener.set("protocol", "TERMINATED_HTTPS").set("defaultTlsContainerRef", SECRET);
    given.port80.pool.set("protocol", "HTTP");

    given.plan();

    assertThat(given.asked)
        .containsExactly(
            new Lookup.SubnetById("private"),
            new Lookup.RecentFirewalls(false),
            new Lookup.CertificateState(new Barbican.Reference("secrets", "s1"), false));
  }
}
