package occm.openstack.instances;

import static occm.openstack.instances.TestNode.withProviderId;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import occm.core.model.Change;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.problem.ProblemException;
import occm.core.safety.ProjectCheck;
import occm.openstack.SimulatedCloud;
import occm.sim.Fault;
import occm.sim.Server;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectCheckTest {
  private record ReadyNodes(List<Node> nodes) implements ClusterView {
    @Override
    public Optional<Node> node(String name) {
      return Optional.empty();
    }

    @Override
    public List<Service> services() {
      return List.of();
    }

    @Override
    public Optional<Service> service(ServiceName name) {
      return Optional.empty();
    }

    @Override
    public void onNodeChange(Consumer<Change<Node>> listener) {}

    @Override
    public void onServiceChange(Consumer<Change<Service>> listener) {}
  }

  @AutoClose private final SimulatedCloud cloud = new SimulatedCloud();
  private final Server ours = cloud.sim.servers().add("ours");

  private ProjectCheck check(String providerIds) {
    var nodes =
        Stream.of(providerIds.split(" "))
            .map(id -> withProviderId(id.replace("OURS", ours.id())))
            .toList();
    return new ReadyServerCheck(new ReadyNodes(nodes), cloud.session);
  }

  private static String verdict(ProjectCheck check) {
    try {
      check.requireOwnProject();
      return "passes";
    } catch (ProblemException refusal) {
      return refusal.problem().reason();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "/OURS, passes",
    "/a /b /c /d /OURS, passes",
    "k3s://edge, passes",
    "'', passes",
    "/a, WrongProject",
    "/a /b /c /d /e, WrongProject",
    "elsewhere/OURS, WrongProject"
  })
  void someReadyNodesServerMustBeVisible(String providerIds, String expected) {
    assertThat(verdict(check(providerIds))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(ints = {404, 500, 503})
  void aCloudThatCannotBeAskedNeitherPassesNorIsBlamedOnTheProject(int status) {
    cloud
        .sim
        .faults()
        .always(call -> call.path().startsWith("servers"), new Fault.GatewayPage(status));
    assertThat(verdict(check("/OURS"))).isNotIn("passes", "WrongProject");
  }

  @Test
  void aVerdictIsSharedForSecondsOnly() {
    var recent = new RecentProjectCheck(check("/OURS"), cloud.time);
    recent.requireOwnProject();
    cloud.sim.servers().delete(ours.id());
    assertThat(verdict(recent)).isEqualTo("passes");
    cloud.time.advance(Duration.ofSeconds(10));
    assertThat(verdict(recent)).isEqualTo("WrongProject");
  }
}
