package occm.e2e.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import occm.e2e.Folder;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The command lines that installers give upstream's image, under upstream's role. */
class InstallersTest {
  private static final String LOCAL = " --cluster-name=prod --bind-address=127.0.0.1";
  private static final String OWN_ACCOUNT = " --use-service-account-credentials=false";
  private static final String ACCOUNTS = " --use-service-account-credentials=true";
  private static final String CHART =
      "--v=2 --controllers=cloud-node,cloud-node-lifecycle,route,service" + LOCAL + OWN_ACCOUNT;
  private static final String CIPHERS =
      " --tls-cipher-suites=TLS_AES_128_GCM_SHA256,TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256,TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305,TLS_RSA_WITH_AES_128_CBC_SHA";

  @RegisterExtension final Testbed bed = new Testbed();

  static Stream<Arguments> installers() {
    return Stream.of(
        Arguments.of("upstream's DaemonSet", "--v=1" + LOCAL + OWN_ACCOUNT),
        Arguments.of("upstream's chart, KubeOne and Azimuth", CHART + OWN_ACCOUNT),
        Arguments.of("Kubespray and Magnum", "--v=1" + LOCAL + ACCOUNTS),
        Arguments.of(
            "kOps",
            "--v=2 --leader-elect=true --address=127.0.0.1 --allocate-node-cidrs=true --cluster-cidr=100.64.0.0/10 --configure-cloud-routes=false"
                + ACCOUNTS),
        Arguments.of("KKP", "--v=1 --cluster-name prod"),
        Arguments.of(
            "Gardener",
            "--v=2 --cluster-name=shoot--dev--a --use-service-account-credentials --cluster-cidr=100.96.0.0/11 --allocate-node-cidrs=true"
                + " --configure-cloud-routes=true --concurrent-service-syncs=10 --tls-cert-file=$TLS/tls.crt --tls-private-key-file=$TLS/tls.key"
                + " --user-agent=gardener --user-agent=shoot --feature-gates=Novel=true"
                + CIPHERS),
        Arguments.of(
            "OpenShift",
            "--v=1 --secure-port=0 --configure-cloud-routes=false --leader-elect=true --leader-elect-lease-duration=137s"
                + " --leader-elect-renew-deadline=107s --leader-elect-retry-period=26s --leader-elect-resource-namespace=default"
                + " --feature-gates= --tls-min-version=VersionTLS12"
                + CIPHERS
                + LOCAL
                + ACCOUNTS));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("installers")
  void initialisesANode(String installer, String arguments) {
    var tls = Folder.create("tls");
    if (arguments.contains("$TLS")) {
      var serving = bed.cluster().authority().issue("CN=cloud-controller-manager");
      tls.write("tls.crt", serving.certificatePem());
      tls.write("tls.key", serving.keyPem());
    }
    bed.node("worker");

    var controller =
        bed.controller()
            .rights(Rights.UPSTREAM)
            .withoutDaemonSetArguments()
            .flags("--cloud-provider=openstack")
            .flags(arguments.replace("$TLS", tls.path().toString()).split(" "))
            .start();

    assertThat(bed.awaitInitialised("worker").getSpec().getProviderID())
        .as(installer)
        .startsWith("openstack://");
    assertThat(controller.answers("/healthz")).isEqualTo(!arguments.contains("--secure-port=0"));
    assertThat(controller.process().terminate()).isZero();
    assertThat(controller.process().log()).doesNotContain("lacks the right", "at occm.");
  }
}
