package occm.e2e.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import occm.e2e.Folder;
import occm.e2e.Testbed;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which identity the controller uses towards the API server. */
class IdentityTest {
  @RegisterExtension final Testbed bed = new Testbed();

  @ParameterizedTest
  @ValueSource(strings = {"RSA", "EC", "Ed25519"})
  void aClientCertificateHoldsTheLeaseWhileControllersWriteAsTheirOwnAccounts(String algorithm) {
    var cluster = bed.cluster();
    var user = "reader-" + algorithm.toLowerCase(Locale.ROOT);
    // This user may not write Nodes, so initialising one proves that a ServiceAccount was used.
    cluster
        .run(
            "kubectl",
            "create",
            "clusterrole",
            user,
            "--verb=get,create,update",
            "--resource=leases,serviceaccounts,serviceaccounts/token")
        .output();
    for (var role : List.of(user, "system:kube-aggregator", "system:node-proxier")) {
      cluster
          .run(
              "kubectl",
              "create",
              "clusterrolebinding",
              user + role,
              "--clusterrole=" + role,
              "--user=" + user)
          .output();
    }
    var folder = Folder.create("identity");
    var client = cluster.authority().issue("CN=" + user, algorithm);
    folder.write("ca.crt", cluster.authority().certificatePem());
    folder.write("client.crt", client.certificatePem());
    folder.write("client.key", client.keyPem());
    var kubeconfig =
        """
        current-context: c
        contexts: [{name: c, context: {cluster: k, user: u}}]
        clusters: [{name: k, cluster: {server: "https://127.0.0.1:%d", certificate-authority: ca.crt}}]
        users: [{name: u, user: {client-certificate: client.crt, client-key: client.key}}]
        """
            .formatted(cluster.port());
    bed.node("worker");

    var controller =
        bed.controller()
            .kubeconfig(folder.write("kubeconfig", kubeconfig))
            .flags("--use-service-account-credentials")
            .start();

    assertThat(bed.awaitInitialised("worker").getSpec().getProviderID()).startsWith("openstack://");
    assertThat(controller.process().log()).contains("became leader");
  }
}
