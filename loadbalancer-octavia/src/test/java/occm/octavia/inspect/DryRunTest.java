package occm.octavia.inspect;

import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.model.ServicePort.Protocol;
import occm.core.rig.ServiceDraft;
import occm.core.safety.Mode;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.CertificateAction;
import occm.octavia.model.step.DeleteVipPort;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.octavia.rig.LoadBalancerScenario;
import occm.octavia.rig.Operator;
import occm.sim.Call;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DryRunTest extends LoadBalancerScenario {
  private final Operator operator = new Operator(cluster, cloud, time);

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("dryRun.seeds", 24));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theControllerMakesExactlyTheWritesThatWerePlanned(int seed) {
    var random = new SplittableRandom(seed);
    cluster.configure(
        "manage-security-groups=" + random.nextBoolean(),
        "cascade-delete=" + random.nextBoolean(),
        "provider-requires-serial-api-calls=" + (random.nextInt(4) == 0));
    kube.create(edited(aService("web"), random));
    assertDryRunHolds();
    for (int round = 0; round < 4; round++) {
      kube.edit("web", service -> edited(service, random));
      switch (random.nextInt(6)) {
        case 0 -> cluster.addNode("node-" + round);
        case 1 -> kube.editNode("a", node -> node.excluded(random.nextBoolean()));
        case 2 -> byHand("DELETE", "listeners/" + text(octavia("listeners").getFirst(), "id"), "");
        case 3 -> byHand("DELETE", "pools/" + text(octavia("pools").getFirst(), "id"), "");
        default -> {}
      }
      assertDryRunHolds();
    }
    kube.delete("web");
    assertDryRunHolds();
    assertThat(kube.find("web")).isEmpty();
  }

  @Test
  void aConvergedServiceHasNothingLeftToDo() {
    create(aService("web"));

    assertNoWrites(
        () -> {
          var dryRun = operator.plan("web");
          assertThat(dryRun.plan().isPublished()).isTrue();
          assertThat(dryRun.unpublished()).isEmpty();
          assertThat(dryRun.releases()).isFalse();
        });
  }

  @ParameterizedTest
  @CsvSource({"REPAIR, 0, 1", "REPORT, 1, 0", "PAUSED, 1, 0"})
  void driftThatTheModeHoldsBackIsMarkedSo(Mode mode, int held, int writes) {
    create(aService("web"));
    cluster.stop();
    cluster.mode = mode;
    byHand(
        "PUT", "listeners/" + text(only("listeners"), "id"), "{'listener':{'connection_limit':5}}");

    assertThat(operator.plan("web").held()).hasSize(held);
    cloud.calls().clear();
    settle();
    assertThat(cloud.calls().writes()).hasSize(writes);
  }

  private static ServiceDraft edited(ServiceDraft service, SplittableRandom random) {
    for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
      var flag = String.valueOf(random.nextBoolean());
      switch (random.nextInt(10)) {
        case 0 -> service.tcp(random.ints(2, 80, 84).distinct().toArray());
        case 1 -> service.tcp(80).port(Protocol.UDP, 53);
        case 2 -> service.with("enable-health-monitor", flag);
        case 3 -> service.with("proxy-protocol", flag);
        case 4 -> service.with(ServiceDraft.INTERNAL, flag);
        case 5 -> service.with("keep-floatingip", flag);
        case 6 -> service.with("connection-limit", String.valueOf(random.nextInt(1, 4)));
        case 7 -> service.from("192.0.2.%d/32".formatted(random.nextInt(3)));
        case 8 -> service.local(random.nextBoolean());
        default -> service.affinity(random.nextBoolean());
      }
    }
    return service;
  }

  private void assertDryRunHolds() {
    cloud.calls().clear();
    var steps = operator.plan("web").plan().steps();
    var expected = steps.stream().flatMap(this::writesOf).toList();
    assertThat(cloud.calls().writes()).isEmpty();

    cluster.runSeconds(100);
    cluster.stop();

    assertThat(cloud.calls().writes().stream().map(DryRunTest::shapeOf))
        .as("%s", steps.stream().map(Step::describe).toList())
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  /** The method and the last collection in the path. */
  private static String shapeOf(Call call) {
    return call.method() + " " + call.path().replaceAll("/[0-9a-f-]{36}", "").replaceAll(".*/", "");
  }

  private Stream<String> writesOf(Step step) {
    var summary = step.action().summary();
    var method =
        Map.of(Action.Verb.CREATE, "POST", Action.Verb.UPDATE, "PUT", Action.Verb.DELETE, "DELETE")
            .get(summary.verb());
    return switch (step.action()) {
      case OctaviaAction _ ->
          Stream.of(
              method
                  + " "
                  + summary.resource().replace("_", "").replace("monitor", "healthmonitor")
                  + "s");
      case DeleteVipPort _ -> Stream.of("DELETE ports");
      case CertificateAction _ -> Stream.of(method + " secrets");
      case FloatingIpAction.Allocate _ -> Stream.of("POST floatingips", "PUT tags");
      case FloatingIpAction.Retag _ -> Stream.of("PUT tags");
      case FloatingIpAction _ -> Stream.of(method + " floatingips");
      case SecurityGroupAction.CreateGroup _ ->
          Stream.of(
              "POST security-groups", "DELETE security-group-rules", "DELETE security-group-rules");
      case SecurityGroupAction.AddRules _, SecurityGroupAction.RemoveRule _ ->
          Stream.of(method + " security-group-rules");
      case SecurityGroupAction.AddToPorts join -> join.portIds().stream().map(_ -> "PUT ports");
      case SecurityGroupAction.RemoveFromPorts leave ->
          leave.portIds().stream().map(_ -> "PUT ports");
      case SecurityGroupAction.DeleteGroup delete ->
          Stream.concat(
              Stream.of("DELETE security-groups"),
              cloud.tenant().list(NETWORK, "ports").stream()
                  .filter(port -> strings(port, "security_groups").contains(delete.group().id()))
                  .map(_ -> "PUT ports"));
    };
  }
}
