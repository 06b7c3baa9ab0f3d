package occm.app.flags;

import static occm.app.flags.FlagTypes.LIST;
import static occm.app.flags.FlagTypes.NUMBER;
import static occm.app.flags.FlagTypes.PERIOD;
import static occm.app.flags.FlagTypes.REPEATED;
import static occm.app.flags.FlagTypes.integer;
import static occm.app.flags.FlagTypes.integerFrom;
import static occm.app.flags.FlagTypes.listOf;
import static occm.app.flags.FlagTypes.oneOf;
import static occm.core.settings.ValueType.FLAG_BOOLEAN;
import static occm.core.settings.ValueType.TEXT;

import java.time.Duration;
import java.util.List;
import occm.core.net.Cidr;

/** The flags on the cloud, the cluster, the controllers and the log. */
public final class Flags {
  public static final Flag<String> CLOUD_CONFIG =
      new Flag<>("cloud-config", TEXT, "", "The path of cloud.conf. Required.");
  public static final Flag<String> CLOUD_PROVIDER =
      new Flag<>(
          "cloud-provider",
          oneOf("openstack"),
          "openstack",
          "Only `openstack`. Upstream requires it.");
  public static final Flag<String> CLUSTER_NAME =
      new Flag<>(
          "cluster-name",
          TEXT,
          "kubernetes",
          "Part of each load balancer's name. Give each new cluster in a project its own.");
  public static final Flag<List<String>> USER_AGENT =
      new Flag<>("user-agent", REPEATED, "", "Added to the User-Agent of requests to OpenStack.");

  public static final Flag<String> KUBECONFIG =
      new Flag<>(
          "kubeconfig",
          TEXT,
          "",
          "The path of a kubeconfig. Without it and `--master`, the Pod's ServiceAccount is used. `KUBECONFIG` is never read.");
  public static final Flag<String> MASTER =
      new Flag<>("master", TEXT, "", "The API server's URL, in place of the kubeconfig's.");
  public static final Flag<Boolean> USE_SERVICE_ACCOUNT_CREDENTIALS =
      new Flag<>(
          "use-service-account-credentials",
          FLAG_BOOLEAN,
          "false",
          "Each controller writes as its own ServiceAccount in kube-system.");
  public static final Flag<Double> KUBE_API_QPS =
      new Flag<>(
          "kube-api-qps",
          NUMBER,
          "20",
          "The most requests a second from each controller. 0 means 5, and a negative number no limit.");
  public static final Flag<Integer> KUBE_API_BURST =
      new Flag<>(
          "kube-api-burst",
          integerFrom(0),
          "30",
          "How many requests each controller may send at once after a quiet time. 0 means 10.");

  public static final Flag<List<String>> CONTROLLERS =
      new Flag<>(
          "controllers",
          LIST,
          "*",
          "Which of `cloud-node`, `cloud-node-lifecycle`, `service` and `route` run. `-NAME` turns one off, `*` stands for those not named, and the first mention decides. Upstream's long names work too.");
  public static final Flag<Boolean> CONFIGURE_CLOUD_ROUTES =
      new Flag<>(
          "configure-cloud-routes",
          FLAG_BOOLEAN,
          "true",
          "Keeps a route to each Node's pods, if cloud.conf names a router.");
  public static final Flag<List<Cidr>> CLUSTER_CIDR =
      new Flag<>(
          "cluster-cidr",
          listOf("a list of CIDRs such as 10.244.0.0/16", Cidr::parse),
          "",
          "The pods' address ranges. Only routes within them are added and removed. It does not need `--allocate-node-cidrs`.");
  public static final Flag<Duration> ROUTE_RECONCILIATION_PERIOD =
      new Flag<>("route-reconciliation-period", PERIOD, "10s", "How often routes are checked.");
  public static final Flag<Duration> NODE_MONITOR_PERIOD =
      new Flag<>(
          "node-monitor-period",
          PERIOD,
          "5s",
          "How often the servers of Nodes that are not Ready are looked up.");
  public static final Flag<Duration> NODE_STATUS_UPDATE_FREQUENCY =
      new Flag<>(
          "node-status-update-frequency",
          PERIOD,
          "5m",
          "How often the Nodes' addresses are refreshed.");
  public static final Flag<Integer> CONCURRENT_SERVICE_SYNCS =
      new Flag<>(
          "concurrent-service-syncs",
          integerFrom(0),
          "1",
          "Services are always reconciled concurrently. This flag can raise their number, but not lower it.");
  public static final Flag<Integer> CONCURRENT_NODE_SYNCS =
      new Flag<>(
          "concurrent-node-syncs",
          integerFrom(1),
          "1",
          "Nodes are always initialised concurrently. This flag can raise their number, but not lower it.");
  public static final Flag<Integer> CONCURRENT_NODE_STATUS_UPDATES =
      new Flag<>(
          "concurrent-node-status-updates",
          integerFrom(0),
          "0",
          "Has no effect, since all Nodes share the reads that refresh their addresses.");

  public static final Flag<Integer> CONCURRENT_NODE_LIFECYCLE_SYNCS =
      new Flag<>(
          "concurrent-node-lifecycle-syncs",
          integerFrom(0),
          "1",
          "Has no effect, since the servers of all Nodes that are not Ready are looked up together.");

  public static final Flag<Integer> VERBOSITY =
      new Flag<>(
          "v",
          integer(0, Integer.MAX_VALUE),
          "0",
          "How much is logged: 4 adds detail and 6 each request to OpenStack. Also `-v`.");
  public static final Flag<String> LOGGING_FORMAT =
      new Flag<>(
          "logging-format",
          oneOf("text", "json"),
          "text",
          "`text`, as klog writes it, or `json`, which upstream refuses.");
  public static final Flag<String> VERSION =
      new Flag<>(
          "version",
          FlagTypes.VERSION_REQUEST,
          "false",
          "Prints the version; `=raw` adds the runtime. `=vX.Y.Z` runs, and reports that version.");
  public static final Flag<Boolean> HELP =
      new Flag<>("help", FLAG_BOOLEAN, "false", "Prints the flags. Also `-h`.");

  static final List<FlagGroup> GROUPS =
      List.of(
          FlagGroup.of("Cloud", CLOUD_CONFIG, CLOUD_PROVIDER, CLUSTER_NAME, USER_AGENT),
          FlagGroup.of(
              "Kubernetes",
              KUBECONFIG,
              MASTER,
              USE_SERVICE_ACCOUNT_CREDENTIALS,
              KUBE_API_QPS,
              KUBE_API_BURST),
          FlagGroup.of(
              "Controllers",
              CONTROLLERS,
              CONFIGURE_CLOUD_ROUTES,
              CLUSTER_CIDR,
              ROUTE_RECONCILIATION_PERIOD,
              NODE_MONITOR_PERIOD,
              NODE_STATUS_UPDATE_FREQUENCY,
              CONCURRENT_SERVICE_SYNCS,
              CONCURRENT_NODE_SYNCS,
              CONCURRENT_NODE_STATUS_UPDATES,
              CONCURRENT_NODE_LIFECYCLE_SYNCS),
          ElectionFlags.GROUP,
          ServingFlags.GROUP,
          FlagGroup.of("Log and help", VERBOSITY, LOGGING_FORMAT, VERSION, HELP));

  private Flags() {}
}
