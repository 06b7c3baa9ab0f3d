package occm.e2e.lab;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.authentication.TokenRequestBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.e2e.Controller;
import occm.e2e.Folder;
import occm.e2e.Launch;
import occm.e2e.Program;
import occm.e2e.Repository;
import occm.e2e.Rights;
import occm.e2e.cloud.Tenant;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The running lab: its commands, its cluster and its cloud. */
public final class Lab implements AutoCloseable {
  private static final Pattern EXPORT = Pattern.compile("(?m)^export (\\w+)='?(.*?)'?$");

  private final Folder folder = Folder.create("lab");
  private final Map<String, String> variables = new HashMap<>();
  private final Map<String, Caller> callers = new ConcurrentHashMap<>();
  private final JsonNode ids;
  private final KubernetesClient kube;
  private final Tenant cloud;

  /** Fails unless the lab is up. */
  public Lab() {
    run("status");
    EXPORT
        .matcher(run("env"))
        .results()
        .forEach(line -> variables.put(line.group(1), line.group(2)));
    ids = new JsonMapper().readTree(read("ids.json"));
    kube =
        new KubernetesClientBuilder().withConfig(Config.fromKubeconfig(read("kubeconfig"))).build();
    cloud = new Tenant(variables);
  }

  /** Runs a command of the lab to its end, however long that takes, and returns what it printed. */
  public String run(String... arguments) {
    var program = Program.start(folder, command(arguments), environment());
    try {
      program.join();
    } catch (InterruptedException e) {
      program.kill();
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
    return program.output();
  }

  /** The one caller in this place: {@code client}, or the name of a server or a pod. */
  public Caller caller(String place) {
    return callers.computeIfAbsent(place, _ -> new Caller(command("caller", place), environment()));
  }

  /** An administrator's client. */
  public KubernetesClient kube() {
    return kube;
  }

  public Tenant cloud() {
    return cloud;
  }

  /** The ID of something that the lab was seeded with, such as {@code private_subnet}. */
  public String id(String name) {
    return ids.required(name + "_id").asString();
  }

  /** The certificate with which pods serve TLS. It signs itself, and is for *.example.com. */
  public String podCertificate() {
    return read("state/pki/pods.crt");
  }

  /**
   * A controller that keeps the pods' routes, and puts VIPs on the IPv4 subnet of {@code private}.
   */
  public Launch controller(Consumer<Controller> onStart) {
    return new Launch(this::kubeconfig, read("cloud.conf"), onStart)
        .configured("[Route]", "router-id=" + id("router"))
        .flags("--leader-elect=false", "--cluster-cidr=10.244.0.0/16,fd00:10:244::/56");
  }

  private Path kubeconfig(Rights rights) {
    try (var ours = Files.newInputStream(Repository.file("manifests/rbac.yaml"));
        var optional = Files.newInputStream(Repository.file("manifests/optional/rbac.yaml"));
        var secrets = Files.newInputStream(Repository.file("manifests/optional/tls-secrets.yaml"));
        var gates =
            Files.newInputStream(Repository.file("manifests/optional/readiness-gates.yaml"));
        var upstream = Rights.class.getResourceAsStream("upstream-rights.yaml")) {
      Stream.of(ours, optional, secrets, gates, upstream)
          .forEach(yaml -> kube.load(yaml).forceConflicts().serverSideApply());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    var request =
        new TokenRequestBuilder()
            .withNewSpec()
            .withExpirationSeconds(Duration.ofDays(1).toSeconds())
            .endSpec()
            .build();
    var token =
        kube.serviceAccounts()
            .inNamespace("kube-system")
            .withName(rights.account())
            .tokenRequest(request)
            .getStatus()
            .getToken();
    return folder.write(
        rights.account() + ".kubeconfig",
        read("kubeconfig").replaceFirst("token: .*", "token: " + token));
  }

  private String read(String file) {
    try {
      return Files.readString(Path.of(requireNonNull(variables.get("LAB_DIR")), file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> command(String... arguments) {
    return Stream.concat(Stream.of(Repository.file("e2e/lab/lab").toString()), Stream.of(arguments))
        .toList();
  }

  private static Map<String, String> environment() {
    return Map.of(
        "LAB_RELEASE",
        "epoxy",
        "LAB_TRAFFIC",
        "1",
        "LAB_DIR",
        System.getenv().getOrDefault("LAB_DIR", ""));
  }

  /** Ends the callers, and leaves the lab running. */
  @Override
  public void close() {
    callers.values().forEach(Caller::close);
    kube.close();
  }
}
