package occm.e2e.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.e2e.NewService.aService;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.ArrayList;
import java.util.Base64;
import occm.e2e.OperatorCommand;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PlanJobTest {
  private static final String ON = "planJob: {enabled: true}\n";

  @RegisterExtension final Testbed bed = new Testbed();

  /** No kubelet runs the pod, so the test runs its arguments, with its account and its Secret. */
  @Test
  void anUpgradeWaitsForAPlanOfTheNewValuesWhileTheOldOnesStayInForce() {
    bed.node("worker-0");
    var controller = bed.controller().start();
    aService("web").createIn(bed.kube());
    bed.awaitAddress("web");
    controller.process().terminate();
    bed.cloud().calls().clear();
    var renewed = bed.cloud().cloudConf() + "\n[LoadBalancer]\ncreate-monitor = true\n";
    var command =
        Chart.command(
            ON
                + "nameOverride: planned\nclusterRoleName: planned\ncloudConfigContents: "
                + Chart.YAML.asJson(renewed),
            "upgrade");
    var namespace = "--namespace=plan-job";
    command.add(namespace);
    var install =
        Chart.command(
            "nameOverride: planned\nclusterRoleName: planned",
            "install",
            namespace,
            "--create-namespace");
    bed.cluster().run(install.toArray(String[]::new)).output();
    var jobs = bed.kube().batch().v1().jobs().inNamespace("plan-job");

    var upgrade = bed.keep(bed.cluster().run(command.toArray(String[]::new)));
    upgrade.awaitThat("the Job exists", () -> !jobs.list().getItems().isEmpty());
    var pod = jobs.list().getItems().getFirst().getSpec().getTemplate().getSpec();
    var words =
        pod.getContainers().getFirst().getArgs().stream()
            .skip(1)
            .map(word -> word.replace("$(CLUSTER_NAME)", "kubernetes"))
            .toList();
    var plan =
        bed.keep(
            OperatorCommand.start(
                bed.cluster().kubeconfig("plan-job", pod.getServiceAccountName()),
                cloudConfIn(pod.getVolumes().getFirst().getSecret().getSecretName()),
                words));

    assertThat(plan.awaitExit()).as(plan.report()).isEqualTo(2);
    assertThat(plan.log()).contains("Service default/web", "monitor");
    assertThat(bed.cloud().calls().writes()).isEmpty();
    assertThat(cloudConfIn("cloud-config")).doesNotContain("create-monitor");
    assertThat(upgrade.isAlive()).isTrue();
  }

  @Test
  void theJobMayOnlyListAndIsNoPodOfTheDaemonSet() {
    var off = Chart.render("secret: {create: false, name: mine}");
    var added = new ArrayList<>(Chart.render(ON + "secret: {create: false, name: mine}").objects());
    added.removeAll(off.objects());
    var chart = new Chart(added);
    var pod = chart.first(Job.class).getSpec().getTemplate();

    assertThat(added)
        .map(HasMetadata::getKind)
        .containsExactlyInAnyOrder("ServiceAccount", "ClusterRole", "ClusterRoleBinding", "Job");
    assertThat(JsonMapper.shared().readTree(Chart.YAML.asJson(added)).findValues("verbs"))
        .map(JsonNode::toString)
        .containsOnly("[\"list\"]");
    assertThat(pod.getMetadata().getLabels()).containsEntry("component", "plan");
    assertThat(pod.getSpec().getVolumes()).isEqualTo(off.pod().getSpec().getVolumes());
    assertThat(pod.getSpec().getContainers().getFirst().getLivenessProbe()).isNull();
  }

  private String cloudConfIn(String secret) {
    var data = bed.kube().secrets().inNamespace("plan-job").withName(secret).get().getData();
    return new String(Base64.getDecoder().decode(data.get("cloud.conf")), UTF_8);
  }
}
