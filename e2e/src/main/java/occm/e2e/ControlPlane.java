package occm.e2e;

import static occm.e2e.Loopback.HOST;

import io.fabric8.kubernetes.api.model.authentication.TokenRequestBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** etcd and kube-apiserver, with RBAC and both IP families. No other part of Kubernetes runs. */
public final class ControlPlane implements AutoCloseable {
  private static final String SYSTEM = "kube-system";

  private final Folder folder = Folder.create("control-plane");
  private final Credential authority = Credential.authority("CN=cluster");
  private final String adminToken = UUID.randomUUID().toString();
  private final int port = Loopback.freePort();
  private final String etcdUrl = "http://" + HOST + ":" + Loopback.freePort();
  private final Program etcd;
  private final Program apiServer;
  private final KubernetesClient client;

  private ControlPlane() {
    etcd = startEtcd(etcdUrl);
    apiServer = startApiServer();
    var config = Config.fromKubeconfig(kubeconfigText(adminToken));
    config.setRequestRetryBackoffLimit(0);
    client = new KubernetesClientBuilder().withConfig(config).build();
  }

  /** Returns once the API server is ready and holds the accounts of {@link Rights}. */
  public static ControlPlane start() {
    var cluster = new ControlPlane();
    cluster.apiServer.awaitThat("the API server is ready", cluster::isReady);
    cluster.grantRights();
    return cluster;
  }

  private Program startEtcd(String url) {
    var peerUrl = "http://" + HOST + ":" + Loopback.freePort();
    return Program.start(
        folder,
        "etcd",
        "--data-dir=etcd",
        "--unsafe-no-fsync",
        "--listen-client-urls=" + url,
        "--advertise-client-urls=" + url,
        "--listen-peer-urls=" + peerUrl,
        "--initial-advertise-peer-urls=" + peerUrl,
        "--initial-cluster=default=" + peerUrl);
  }

  private Program startApiServer() {
    var serving = authority.issue("CN=kube-apiserver");
    var key = folder.write("apiserver.key", serving.keyPem());
    var frontProxy = Credential.authority("CN=front-proxy");
    return Program.start(
        folder,
        "kube-apiserver",
        "--etcd-servers=" + etcdUrl,
        "--bind-address=" + HOST,
        "--secure-port=" + port,
        "--advertise-address=" + HOST,
        // Endpoints refuse a loopback address.
        "--endpoint-reconciler-type=none",
        "--tls-cert-file=" + folder.write("apiserver.crt", serving.certificatePem()),
        "--tls-private-key-file=" + key,
        "--client-ca-file=" + folder.write("ca.crt", authority.certificatePem()),
        "--requestheader-client-ca-file="
            + folder.write("front-proxy.crt", frontProxy.certificatePem()),
        "--requestheader-username-headers=X-Remote-User",
        "--token-auth-file="
            + folder.write("tokens.csv", adminToken + ",admin,admin,system:masters\n"),
        "--authorization-mode=RBAC",
        "--service-account-issuer=https://kubernetes.default.svc",
        "--service-account-key-file=" + key,
        "--service-account-signing-key-file=" + key,
        "--service-cluster-ip-range=10.96.0.0/16,fd00:10:96::/112",
        // It taints each new Node as not ready, and only kube-controller-manager lifts that.
        "--disable-admission-plugins=TaintNodesByCondition");
  }

  private boolean isReady() {
    try {
      return "ok".equals(client.raw("/readyz"))
          && client.services().inNamespace("default").withName("kubernetes").get() != null;
    } catch (KubernetesClientException _) {
      return false;
    }
  }

  /** Creates the accounts of {@link Rights}, or restores them after a test that replaced them. */
  public void grantRights() {
    try (var ours = Files.newInputStream(Repository.file("manifests/rbac.yaml"));
        var upstream = ControlPlane.class.getResourceAsStream("upstream-rights.yaml")) {
      client.load(ours).forceConflicts().serverSideApply();
      client.load(upstream).forceConflicts().serverSideApply();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** An administrator's client, in the namespace {@code default}. */
  public KubernetesClient client() {
    return client;
  }

  public String etcdUrl() {
    return etcdUrl;
  }

  public int port() {
    return port;
  }

  /** Signs the API server's certificate, and the client certificates that it accepts. */
  public Credential authority() {
    return authority;
  }

  public String adminToken() {
    return adminToken;
  }

  public String token(String namespace, String account) {
    var request =
        new TokenRequestBuilder()
            .withNewSpec()
            .withExpirationSeconds(Duration.ofDays(7).toSeconds())
            .endSpec()
            .build();
    return client
        .serviceAccounts()
        .inNamespace(namespace)
        .withName(account)
        .tokenRequest(request)
        .getStatus()
        .getToken();
  }

  public Path adminKubeconfig() {
    return folder.write("admin.kubeconfig", kubeconfigText(adminToken));
  }

  public Path kubeconfig(Rights rights) {
    return kubeconfig(SYSTEM, rights.account());
  }

  /** A new file, which holds a new token of a ServiceAccount. */
  public Path kubeconfig(String namespace, String account) {
    return folder.write(
        account + "-" + UUID.randomUUID() + ".kubeconfig",
        kubeconfigText(token(namespace, account)));
  }

  private String kubeconfigText(String token) {
    var ca =
        Base64.getEncoder()
            .encodeToString(authority.certificatePem().getBytes(StandardCharsets.UTF_8));
    return """
        apiVersion: v1
        kind: Config
        current-context: local
        contexts: [{name: local, context: {cluster: local, user: local, namespace: default}}]
        clusters: [{name: local, cluster: {server: "https://%s:%d", certificate-authority-data: "%s"}}]
        users: [{name: local, user: {token: "%s"}}]
        """
        .formatted(HOST, port, ca, token);
  }

  /** Starts kubectl, helm or another program that reads KUBECONFIG, as the administrator. */
  public Program run(String... command) {
    return Program.start(
        folder, List.of(command), Map.of("KUBECONFIG", adminKubeconfig().toString()));
  }

  /** Deletes all Services, Nodes, DaemonSets, Pods, events and controllers' Leases. */
  public void clear() {
    var release = "{\"metadata\": {\"finalizers\": null}}";
    for (var service :
        client
            .services()
            .inAnyNamespace()
            .withoutLabel("component", "apiserver")
            .list()
            .getItems()) {
      client.resource(service).patch(PatchContext.of(PatchType.JSON_MERGE), release);
      client.resource(service).delete();
    }
    client.nodes().delete();
    client
        .leases()
        .inAnyNamespace()
        .withoutLabel("apiserver.kubernetes.io/identity")
        .list()
        .getItems()
        .forEach(lease -> client.resource(lease).delete());
    for (var namespace : client.namespaces().list().getItems()) {
      var name = namespace.getMetadata().getName();
      client.apps().daemonSets().inNamespace(name).delete();
      // No kubelet would confirm that a Pod has stopped.
      client.pods().inNamespace(name).withGracePeriod(0).delete();
      client.v1().events().inNamespace(name).delete();
    }
  }

  @Override
  public void close() {
    client.close();
    apiServer.close();
    etcd.close();
  }
}
