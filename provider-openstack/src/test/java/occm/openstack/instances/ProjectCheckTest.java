package occm.openstack.instances;

import static occm.core.rig.NodeDraft.aNode;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import occm.core.problem.ProblemException;
import occm.core.rig.ApiServer;
import occm.core.rig.Cache;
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
  @AutoClose private final SimulatedCloud cloud = new SimulatedCloud();
  private final Server ours = cloud.sim.servers().add("ours");

  private ProjectCheck check(String providerIds) {
    var kube = new ApiServer(1);
    for (var id : providerIds.split(" ")) {
      kube.put(aNode("n" + kube.nodes().size()).providerId(id.replace("OURS", ours.id())));
    }
    return new ReadyServerCheck(new Cache(kube), cloud.session);
  }

  private static String verdict(ProjectCheck check) {
    try {
      check.requireOwnProject();
      return "passes";
    } catch (ProblemException refusal) {
      return refusal.problem().reason().toString();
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
