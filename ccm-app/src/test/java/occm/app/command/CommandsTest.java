package occm.app.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import occm.app.command.access.Connections;
import occm.app.flags.FlagValues;
import occm.app.flags.Flags;
import occm.app.flags.Subcommand;
import occm.core.time.Timekeeper;
import occm.sim.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest extends Shell {
  @ParameterizedTest
  @CsvSource({
    "chek, Did you mean check?",
    "plan --delete, Unknown flag --delete",
    "plan -o yaml, text or json",
    "check now, belongs to no flag",
    "orphans --yes, only with --delete",
    "plan -f /nowhere.yaml, does not exist",
    "check --cloud-config=/nowhere.conf, does not exist"
  })
  void aWrongCommandLineIsRefusedInOneLine(String line, String words) {
    run(line.split(" ")).assertRefused(words);
  }

  @ParameterizedTest
  @ValueSource(strings = {"check", "plan", "explain web", "orphans", "adopt"})
  void aKeystoneThatIsNotThereIsOneLine(String line) {
    cloud.faults().always(_ -> true, new Fault.GatewayPage(404));

    run(line.split(" ")).assertRefused("Keystone", "auth-url");
  }

  @ParameterizedTest
  @ValueSource(strings = {"plan", "explain web", "orphans", "adopt"})
  void anIncompleteListOfServicesIsAnError(String line) {
    secondPageFails = true;

    run(line.split(" ")).assertRefused("list Services");
  }

  @ParameterizedTest
  @ValueSource(strings = {"servers", "ports", "lbaas/loadbalancers", "floatingips"})
  void aCloudThatWillNotListIsNeverReadAsNoChanges(String path) {
    node("a");
    service("web", "");
    cloud.faults().always(call -> call.path().startsWith(path), new Fault.GatewayPage(404));

    run("plan").assertRefused("404");
  }

  @ParameterizedTest
  @ValueSource(strings = {"plan", "orphans", "adopt"})
  void anotherProjectIsRefused(String command) {
    cloud.servers().delete(node("a").id());

    run(command).assertRefused("none of the Ready Nodes");
  }

  @Test
  void onlyDeletingOrphansMayWrite() {
    var flags =
        FlagValues.parse(
            Subcommand.ORPHANS, List.of("--cloud-config=" + file("cloud.conf", config)));
    var floatingIps =
        new Connections(flags, Map.of(), Timekeeper.system())
            .regions()
            .getFirst()
            .clients()
            .floatingIps();

    assertThatThrownBy(() -> floatingIps.delete("any")).hasMessageContaining("only reads");
    assertThat(cloud.calls().writes()).isEmpty();
  }

  @Test
  void inTheControllersPodItsFlagsAreTakenOverUnlessAConfigIsGiven() {
    var process =
        Path.of(
            file(
                "cmdline",
                String.join(
                    "\0",
                    "java",
                    "-jar",
                    "/opt/lib/ccm-app.jar",
                    "--cloud-config=/etc/cloud.conf",
                    "",
                    "--cluster-name",
                    "prod",
                    "--master=pod",
                    "")));
    var inPod = new ImpliedFlags(Map.of("KUBERNETES_SERVICE_HOST", "pod"), process);

    assertThat(inPod.complete(Subcommand.PLAN, List.of()).get(Flags.CLUSTER_NAME))
        .isEqualTo("prod");
    assertThat(inPod.complete(Subcommand.ORPHANS, List.of()).operands()).isEmpty();
    assertThat(
            inPod.complete(Subcommand.PLAN, List.of("--cluster-name=mine")).get(Flags.CLUSTER_NAME))
        .isEqualTo("mine");
    assertThat(inPod.complete(Subcommand.PLAN, List.of("--cloud-config=x")).get(Flags.CLUSTER_NAME))
        .isEqualTo("kubernetes");
    assertThat(
            new ImpliedFlags(Map.of(), process)
                .complete(Subcommand.PLAN, List.of())
                .get(Flags.CLOUD_CONFIG))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "'', '', HOME/.kube/config",
    "/missing:HOME/other, '', HOME/other",
    "/missing, '', /missing",
    "HOME/other, --kubeconfig=/given, /given",
    "HOME/other, --master=given, ''"
  })
  void elsewhereTheUsualKubeconfigIsTaken(String variable, String flag, String expected)
      throws IOException {
    Files.createDirectory(folder.resolve(".kube"));
    file(".kube/config", "");
    file("other", "");
    var home = folder.toString();

    var flags =
        new ImpliedFlags(Map.of("HOME", home, "KUBECONFIG", variable.replace("HOME", home)), folder)
            .complete(Subcommand.PLAN, List.of(flag));

    assertThat(flags.get(Flags.KUBECONFIG)).isEqualTo(expected.replace("HOME", home));
  }
}
