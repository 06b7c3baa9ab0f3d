package occm.e2e.install;

import java.util.Map;
import occm.e2e.ControlPlane;
import occm.e2e.Folder;
import occm.e2e.Loopback;
import occm.e2e.Rights;

/** What a kubelet gives a pod so that it finds the API server. */
final class Kubelet {
  static final String ACCOUNT_PATH = "/var/run/secrets/kubernetes.io/serviceaccount";

  private Kubelet() {}

  static Folder account(ControlPlane cluster) {
    var account = Folder.create("account");
    account.write("token", cluster.token("kube-system", Rights.OURS.account()));
    account.write("ca.crt", cluster.authority().certificatePem());
    account.write("namespace", "kube-system");
    return account;
  }

  /** Also points the metadata service at a closed port, and makes a stale start-up cache fatal. */
  static Map<String, String> environment(ControlPlane cluster) {
    return Map.of(
        "KUBERNETES_SERVICE_HOST",
        Loopback.HOST,
        "KUBERNETES_SERVICE_PORT",
        "" + cluster.port(),
        "OCCM_METADATA_URL",
        "http://" + Loopback.HOST + ":" + Loopback.freePort(),
        "OCCM_JAVA_OPTS",
        PackagesTest.REQUIRE_CACHE);
  }
}
