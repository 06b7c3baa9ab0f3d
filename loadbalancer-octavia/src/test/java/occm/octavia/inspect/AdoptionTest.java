package occm.octavia.inspect;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import occm.core.model.Service;
import occm.core.rig.ServiceDraft;
import occm.octavia.ownership.FormerMembers;
import occm.octavia.rig.Cluster;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import occm.openstack.network.Port;
import occm.openstack.network.Subnet;
import occm.sim.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdoptionTest extends LoadBalancerScenario {
  private final Cluster former = new Cluster(cloud, time, 2);
  private final Server formerNode = former.addNode("former");
  private final Operator operator = new Operator(cluster, cloud, time);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # member   | its subnet | a port at 10.0.0.5 | on subnet | doubt
          10.0.0.6   | nodes      | theirs             | nodes     |
          10.0.0.5   | nodes      | ours               | nodes     |
          10.0.0.5   | nodes      | theirs             | elsewhere |
          10.0.0.5   | nodes      | theirs             | nodes     | the server theirs
          10.0.0.5   | nodes      | ''                 | nodes     | the port p
          10.244.0.7 | nodes      | ours               | nodes     | may be a pod
          10.0.0.6   |            | ours               | nodes     | no subnet that can be read
          """)
  void aMemberShowsThatItsClusterHasGoneOnlyIfItsAddressIsFreeOrOurs(
      String address, String subnetId, String device, String portSubnetId, String doubt) {
    var subnet =
        Optional.ofNullable(subnetId)
            .map(id -> new Subnet(id, "", "n", "10.0.0.0/24", "", List.of(), List.of()));
    var port =
        new Port(
            "p",
            "n",
            device,
            "",
            "",
            List.of(new Port.FixedIp(portSubnetId, "10.0.0.5")),
            List.of(),
            Optional.empty(),
            List.of(),
            List.of(),
            Optional.empty(),
            Optional.empty());

    var found =
        new FormerMembers(List.of(new FormerMembers.Place(address, 30_080, subnet)), List.of(port))
            .whyInUse(Set.of("ours"));

    assertThat(found.orElse("none")).contains(doubt == null ? "none" : doubt);
  }

  @Test
  void podsOrNoMembersShowNothing() {
    var subnet = Optional.of(new Subnet("nodes", "", "n", "10.0.0.0/24", "", List.of(), List.of()));
    var pod = new FormerMembers.Place("10.0.0.6", 8080, subnet);

    assertThat(new FormerMembers(List.of(pod), List.of()).whyInUse(Set.of())).isPresent();
    assertThat(new FormerMembers(List.of(), List.of()).whyInUse(Set.of())).isPresent();
  }

  @Test
  void aNamesakeIsDoubtfulUntilItsServersHaveGone() {
    var backup = inFormerCluster(aService("web"));
    create(aService("web"));

    assertThat(operator.adoptions("web"))
        .singleElement()
        .satisfies(found -> assertThat(found.doubt().orElseThrow()).contains(formerNode.id()));

    cloud.servers().delete(formerNode.id());

    assertThat(operator.adoptions("web"))
        .containsExactly(
            new Adoption(
                text(only("loadbalancers"), "id"),
                backup.ingress().getFirst().ip(),
                "occm_cluster_" + former.kube.get("kubernetes").uid(),
                Optional.empty()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"load-balancer-id", "group"})
  void aHostAndItsGuestBothGetTheirListenersBack(String sharing) {
    var host = sharing.equals("group") ? aService("web").with("group", "shop") : aService("web");
    inFormerCluster(host);
    var id = text(only("loadbalancers"), "id");
    var guest = aService("api").tcp(81).with(sharing, sharing.equals("group") ? "shop" : id);
    inFormerCluster(guest);
    cloud.servers().delete(formerNode.id());
    kube.create(host);
    create(guest);

    for (var name : List.of("web", "api")) {
      var found = operator.adoptions(name);
      assertThat(found).singleElement().matches(one -> one.doubt().isEmpty());
      edit(name, service -> service.with("adopt", found.getFirst().loadBalancerId()));

      assertServes(name);
      assertThat(operator.adoptions(name)).isEmpty();
    }
    assertThat(octavia("listeners")).hasSize(2);
    assertThat(List.of(idOf("web"), idOf("api"))).containsOnly(id);
  }

  @Test
  void aServiceThatIsServedIsOfferedNoNamesake() {
    create(aService("web"));
    byHand(
        "POST",
        "loadbalancers",
        "{'loadbalancer':{'name':'%s','tags':['%1$s'],'vip_subnet_id':'%s'}}"
            .formatted(WEB, text(only("loadbalancers"), "vip_subnet_id")));

    assertThat(operator.adoptions("web")).isEmpty();
  }

  private Service inFormerCluster(ServiceDraft draft) {
    var name = former.kube.create(draft).name().name();
    former.runSeconds(40);
    former.stop();
    return former.kube.get(name);
  }
}
