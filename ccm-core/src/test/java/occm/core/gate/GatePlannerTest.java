package occm.core.gate;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.model.Condition;
import occm.core.model.GatedPod;
import occm.core.model.Service;
import occm.core.rig.ApiServer;
import occm.core.rig.Pods;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatePlannerTest {
  private static final GatedPod POD =
      Pods.gated(Pods.ready("web-1", "10.244.0.1", "a"), "web", true);

  private static Service service(String name, String reason) {
    var built = aService(name).selecting("web").build("uid-" + name);
    return ApiServer.copy(
        built,
        false,
        List.of(),
        Map.of(),
        List.of(),
        Optional.of(new Condition(reason.equals("Ready") ? "True" : "False", reason, "")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Ready        | true  | True Member
          Ready        | false | False NotYetMember
          Provisioning | false | False NotYetMember
          NoMembers    | false | False NotYetMember
          Paused       | false | False Paused
          Degraded     | true  | True Member
          """)
  void aGateFollowsTheServiceThatIsFurthestBehind(String reason, boolean reaches, String expected) {
    var services = List.of(service("done", "Ready"), service("web", reason));

    var gate =
        GatePlanner.plan(POD, services, service -> reaches || service.uid().equals("uid-done"));

    assertThat(gate.map(one -> one.status() + " " + one.reason())).contains(expected);
  }

  @Test
  void onlyASelectingServiceOfTheNamespaceHoldsAPod() {
    var others = List.of(aService("api").build("a"), aService("shop/web").build("b"));

    assertThat(GatePlanner.plan(POD, others, _ -> false).map(Condition::reason))
        .contains("NotSelected");
  }

  @Test
  void anOpenGateStaysOpenAndNothingIsWrittenTwice() {
    var services = List.of(service("web", "Paused"));
    for (var gate :
        List.of(
            new Condition("True", "Member", ""),
            GatePlanner.plan(POD, services, _ -> false).orElseThrow())) {
      var pod =
          new GatedPod(
              "default", "web-1", "", POD.labels(), List.of(), true, false, Optional.of(gate));
      assertThat(GatePlanner.plan(pod, services, _ -> false)).isEmpty();
    }
  }
}
