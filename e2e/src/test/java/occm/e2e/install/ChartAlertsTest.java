package occm.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import occm.e2e.Repository;
import org.junit.jupiter.api.Test;

class ChartAlertsTest {
  private static final Path SOURCE = Repository.file("manifests/monitoring/alerts.yaml");

  /** Helm reads no file outside the chart, so the chart has a copy. */
  @Test
  void thePrometheusRuleHoldsTheRuleFile() throws IOException {
    if (Boolean.getBoolean("docs.update")) {
      Files.writeString(Chart.FOLDER.resolve("files/alerts.yaml"), Files.readString(SOURCE));
    }
    var rule =
        Chart.render("prometheusRule: {enabled: true, additionalLabels: {release: prom}}")
            .first(GenericKubernetesResource.class);

    assertThat(rule.getKind()).isEqualTo("PrometheusRule");
    assertThat(rule.getMetadata().getLabels()).containsEntry("release", "prom");
    assertThat(rule.getAdditionalProperties().get("spec"))
        .as("To renew the chart's copy, run this test with -Ddocs.update")
        .isEqualTo(Chart.YAML.unmarshal(Files.readString(SOURCE), Map.class));
  }

  @Test
  void thereIsNoneByDefault() {
    assertThat(Chart.render("").objects())
        .extracting(HasMetadata::getKind)
        .doesNotContain("PrometheusRule");
  }
}
