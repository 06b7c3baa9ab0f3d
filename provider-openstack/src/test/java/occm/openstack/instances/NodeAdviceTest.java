package occm.openstack.instances;

import static occm.core.rig.NodeDraft.aNewNode;
import static occm.core.rig.NodeDraft.aNode;
import static occm.sim.http.Service.COMPUTE;
import static occm.sim.rest.Json.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import occm.core.model.Node;
import occm.core.node.NodePlanner;
import occm.core.problem.ProblemException;
import occm.core.rig.ApiServer;
import occm.core.rig.NodeDraft;
import occm.core.safety.Mode;
import occm.openstack.SimulatedCluster;
import occm.sim.Fault;
import occm.sim.Server;
import occm.sim.Simulator;
import occm.sim.Topology;
import occm.sim.keystone.Accounts;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test provokes a warning about a Node, does what it says, and sees the problem go. */
class NodeAdviceTest {
  @AutoClose private final SimulatedCluster cluster = new SimulatedCluster();
  private final Simulator sim = cluster.sim;
  private final ApiServer kube = cluster.kube;

  private void expectInitialisedAs(Server server) {
    cluster.expectNoWarning();
    assertThat(kube.node("w").providerId()).endsWith("/" + server.id());
    assertThat(kube.node("w").taints()).isEmpty();
    cluster.requireOwnProject();
  }

  private void registerAgain(NodeDraft node) {
    kube.deleteNode("w");
    kube.put(node.uid("second"));
  }

  private void useCloudConf(String text) {
    cluster.session = cluster.cloud.logIn(text);
    cluster.restart();
  }

  private String anotherProject() {
    var project = sim.accounts().addProject("other", Accounts.Domain.DEFAULT).id();
    sim.accounts().grant(sim.topology().userId(), project, false);
    useCloudConf(sim.cloudConf() + "\n[Global]\ntenant-id = " + project);
    return project;
  }

  /** Makes "w" a Node that is not Ready, beside one that is. */
  private Server unreadyNode() {
    cluster.join("ready");
    var server = cluster.join("w");
    cluster.settle();
    kube.editNode("w", node -> node.ready(false));
    return server;
  }

  @Test
  void aSoftDeletedServersNodeIsTaintedAndGoesWhenTheServerDoes() {
    var server = unreadyNode();
    sim.servers().setStatus(server.id(), "SOFT_DELETED");

    cluster.settle();
    assertThat(kube.node("w").hasTaint(NodePlanner.SHUTDOWN_TAINT)).isTrue();

    sim.servers().delete(server.id());
    cluster.settle();
    assertThat(kube.nodeNames()).containsExactly("ready");
  }

  @Test
  void aNodeIsNotInitialisedFromASoftDeletedServerUntilThatIsRestored() {
    var server = sim.servers().add("w");
    sim.servers().setStatus(server.id(), "SOFT_DELETED");
    kube.put(aNewNode("w").providerId(server.providerId()));

    cluster.expectWarning(
        "ServerGone w", "SOFT_DELETED", "openstack server restore " + server.id());
    assertThat(kube.node("w").hasTaint(Node.UNINITIALIZED_TAINT)).isTrue();

    sim.servers().restore(server.id());
    expectInitialisedAs(server);
  }

  @Test
  void aSoftDeletedNamesakeDoesNotMakeANewServerAmbiguous() {
    sim.servers().setStatus(sim.servers().add("w").id(), "SOFT_DELETED");

    expectInitialisedAs(cluster.join("w"));
  }

  @ParameterizedTest
  @CsvSource({"w, false", "w, true", "renamed, true"})
  void theOnlyReadyNodesStaleProviderIdIsNamedAndRegisteringAgainHelps(
      String name, boolean reportsUuid) {
    var old = cluster.join("w");
    cluster.settle();
    sim.servers().delete(old.id());
    var rebuilt = sim.servers().add(name);
    var uuid = reportsUuid ? rebuilt.id() : "";
    kube.editNode("w", node -> node.systemUuid(uuid));

    assertThatThrownBy(cluster::requireOwnProject)
        .isInstanceOfSatisfying(
            ProblemException.class,
            refusal -> {
              assertThat(refusal.problem().reason().toString()).isEqualTo("WrongProject");
              assertThat(refusal.problem().cause()).contains(old.providerId(), rebuilt.id());
              assertThat(refusal.problem().fix()).contains("kubectl delete node w");
              // A name alone may be another cluster's.
              assertThat(refusal.problem().fix().contains("cloud.conf")).isEqualTo(!reportsUuid);
            });

    registerAgain(aNewNode("w").systemUuid(uuid));
    expectInitialisedAs(rebuilt);
  }

  @Test
  void aStaleProviderIdIsNamedOnItsNodeWhileOtherNodesAreWell() {
    cluster.join("ready");
    var old = cluster.join("w");
    cluster.settle();
    sim.servers().delete(old.id());
    var rebuilt = sim.servers().add("w");

    cluster.expectWarning(
        "StaleProviderID w", old.providerId(), rebuilt.id(), "kubectl delete node w");

    registerAgain(aNewNode("w"));
    expectInitialisedAs(rebuilt);
  }

  @Test
  void theRefusalStaysIfTheSearchForAReplacementFails() {
    kube.put(aNode("w").providerId("openstack:///gone"));
    sim.faults().always(call -> call.is("GET", "servers/detail"), new Fault.Status(403));

    assertThatThrownBy(cluster::requireOwnProject).hasMessageContaining("none of the Ready Nodes");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theClustersOwnProjectEndsTheRefusal(boolean otherHasANamesake) {
    var server = unreadyNode();
    var other = anotherProject();
    if (otherHasANamesake) {
      sim.tenant(other)
          .post(
              COMPUTE,
              "servers",
              object("server", object("name", "ready", "flavorRef", sim.topology().flavorId())));
    }

    assertThat(cluster.settle())
        .filteredOn(line -> line.startsWith("WrongProject w"))
        .singleElement()
        .asString()
        .contains("cloud.conf the project and region");

    useCloudConf(sim.cloudConf());
    expectInitialisedAs(server);
  }

  @Test
  void aServerThatIsNotFoundIsFoundInTheRightProject() {
    var server = cluster.join("w");
    anotherProject();
    cluster.expectWarning("ServerNotFound w", "project and region in cloud.conf");

    useCloudConf(sim.cloudConf());
    expectInitialisedAs(server);
  }

  @ParameterizedTest
  @CsvSource({"ServerNotFound, other, another", "ServerAmbiguous, w, w"})
  void theKubeletsProviderIdDecidesWhereTheNameCannot(
      String reason, String name, String secondName) {
    var server = sim.servers().add(name);
    sim.servers().add(secondName);
    kube.put(aNewNode("w"));
    cluster.expectWarning(reason + " w", "--provider-id=openstack:///<server ID>");

    kube.editNode("w", node -> node.providerId(server.providerId()));
    expectInitialisedAs(server);
  }

  @Test
  void renamingANamesakeEndsTheAmbiguity() {
    var namesake = sim.servers().add("w");
    var server = cluster.join("w");
    cluster.expectWarning("ServerAmbiguous w", "Rename all but one");

    sim.tenant().put(COMPUTE, "servers/" + namesake.id(), object("server", object("name", "old")));
    expectInitialisedAs(server);
  }

  @ParameterizedTest
  @CsvSource({
    "InvalidProviderID, w, true",
    "InvalidProviderID, w, false",
    "ServerGone, openstack:///gone, false",
    "ProviderIDInOtherRegion, openstack://Typo/id, false"
  })
  void registeringAgainReplacesABadProviderId(String reason, String id, boolean withId) {
    var server = sim.servers().add("renamed");
    kube.put(aNewNode("w").providerId(id));
    cluster.expectWarning(reason + " w", "egister the Node again");

    registerAgain(
        withId
            ? aNewNode("w").providerId(server.providerId())
            : aNewNode("w").systemUuid(server.id()));
    expectInitialisedAs(server);
  }

  @Test
  void settingTheRegionAdmitsARegionalProviderId() {
    var server = sim.servers().add("w");
    kube.put(aNewNode("w").providerId("openstack://" + Topology.REGION + "/" + server.id()));
    useCloudConf(sim.cloudConf() + "\n[Global]\nregion = \"\"");
    cluster.expectWarning("ProviderIDInOtherRegion w", "[Global] region");

    useCloudConf(sim.cloudConf());
    expectInitialisedAs(server);
  }

  @ParameterizedTest
  @CsvSource({"eth0, Give one IP address", "10.9.9.9, Correct --node-ip"})
  void aCorrectedNodeIpIsAccepted(String nodeIp, String fix) {
    var server = sim.servers().add("w");
    kube.put(aNewNode("w").nodeIp(nodeIp));
    cluster.expectWarning("InvalidNodeIP w", fix);

    kube.editNode("w", node -> node.nodeIp(server.address()));
    expectInitialisedAs(server);
  }

  @Test
  void namingTheNodeIpsNetworkAdmitsIt() {
    var server = sim.servers().add("w");
    kube.put(aNewNode("w").nodeIp(server.address()));
    cluster.internalNetworks = Set.of("storage");
    cluster.restart();
    cluster.expectWarning("InvalidNodeIP w", "[Networking]");

    cluster.internalNetworks = Set.of("storage", "private");
    cluster.restart();
    expectInitialisedAs(server);
  }

  @Test
  void withDeletionOffDeletingTheNodeByHandEndsTheWarning() {
    cluster.deleteNodes = false;
    cluster.restart();
    sim.servers().delete(unreadyNode().id());
    cluster.expectWarning("ServerGone w", "delete the Node yourself");

    kube.deleteNode("w");
    cluster.expectNoWarning();
  }

  @Test
  void leavingPausedModeDeletesTheNode() {
    sim.servers().delete(unreadyNode().id());
    cluster.mode = Mode.PAUSED;
    cluster.expectWarning("ServerGone w", "mode is paused");

    cluster.mode = Mode.REPAIR;
    cluster.expectNoWarning();
    assertThat(kube.nodeNames()).containsExactly("ready");
  }
}
