package occm.e2e.install;

import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectRulesReviewBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Asks the API server what each account may do. */
class RightsTest {
  @RegisterExtension final Testbed bed = new Testbed();

  /** This is why a test that passes with our role also holds for upstream's role. */
  @Test
  void ourRoleExceedsUpstreamsOnlyByTheSecurePortsReviews() {
    var beyond =
        rights("kube-system", Rights.OURS.account()).stream()
            .filter(right -> !allows(Rights.UPSTREAM, right, "kube-system"));

    assertThat(beyond.map(Right::resource))
        .containsExactlyInAnyOrder("tokenreviews", "subjectaccessreviews");
  }

  @ParameterizedTest
  @CsvSource({
    "get, '', secrets, kube-system, cloud-config",
    "list, '', configmaps, kube-system, ''",
    "list, '', persistentvolumes, '', ''",
    "update, '', endpoints, default, kubernetes",
    "create, '', nodes, '', ''",
    "update, '', services, default, web",
    "update, coordination.k8s.io, leases, kube-node-lease, worker-0",
    "create, '', serviceaccounts/token, kube-system, clusterrole-aggregation-controller",
  })
  void ourRoleDropsWhatNothingUses(
      String verb, String group, String resource, String namespace, String name) {
    var right = new Right(verb, group, resource, name);

    assertThat(allows(Rights.UPSTREAM, right, namespace)).isTrue();
    assertThat(allows(Rights.OURS, right, namespace)).isFalse();
  }

  @Test
  void theChartGrantsWhatTheManifestsDo() {
    var expected = rights("kube-system", Rights.OURS.account());
    try (var _ = Release.install(bed.cluster(), "")) {
      await("the roles are in force")
          .untilAsserted(
              () ->
                  assertThat(rights(Release.NAMESPACE, Rights.OURS.account())).isEqualTo(expected));
    }
  }

  private record Right(String verb, String group, String resource, String name) {}

  /** All that an account may do in kube-system. */
  private Set<Right> rights(String namespace, String account) {
    var config = Config.fromKubeconfig(bed.cluster().kubeconfig(namespace, account).toFile());
    var review = new SelfSubjectRulesReviewBuilder().withNewSpec("kube-system").build();
    var rights = new HashSet<Right>();
    try (var kube = new KubernetesClientBuilder().withConfig(config).build()) {
      for (var rule :
          kube.authorization()
              .v1()
              .selfSubjectRulesReview()
              .create(review)
              .getStatus()
              .getResourceRules()) {
        var names = rule.getResourceNames().isEmpty() ? List.of("") : rule.getResourceNames();
        for (var verb : rule.getVerbs()) {
          for (var group : rule.getApiGroups()) {
            for (var resource : rule.getResources()) {
              names.forEach(name -> rights.add(new Right(verb, group, resource, name)));
            }
          }
        }
      }
    }
    return rights;
  }

  private boolean allows(Rights who, Right right, String namespace) {
    var parts = right.resource().split("/");
    var review =
        new SubjectAccessReviewBuilder()
            .withNewSpec()
            .withUser("system:serviceaccount:kube-system:" + who.account())
            .withGroups("system:authenticated", "system:serviceaccounts")
            .withNewResourceAttributes()
            .withVerb(right.verb())
            .withGroup(right.group())
            .withResource(parts[0])
            .withSubresource(parts.length > 1 ? parts[1] : null)
            .withNamespace(namespace)
            .withName(right.name())
            .endResourceAttributes()
            .endSpec()
            .build();
    return bed.kube()
        .authorization()
        .v1()
        .subjectAccessReview()
        .create(review)
        .getStatus()
        .getAllowed();
  }
}
