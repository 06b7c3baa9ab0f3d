package occm.app.wiring;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import occm.app.flags.Flag;
import occm.app.flags.FlagValues;
import occm.app.flags.Flags;
import occm.core.events.EventRecorder;
import occm.core.events.Events;
import occm.core.kube.KubeClient;
import occm.core.kube.KubeConnection;
import occm.core.kube.KubeEventSink;
import occm.core.kubeconfig.ClientConfig;
import occm.core.kubeconfig.KubeConfigs;
import occm.core.safety.WriteGuard;
import occm.core.time.Timekeeper;

/** The clients for the API server that the flags describe. Making one sends no request. */
public final class KubeAccess {
  private static final String PROCESS = "cloud-controller-manager";
  private static final Duration REVIEW_TIMEOUT = Duration.ofSeconds(10);

  private final FlagValues flags;
  private final Map<String, String> environment;
  private final Timekeeper time;
  private final MeterRegistry registry;
  private final KubeConnection connection;
  private final List<EventRecorder> recorders = new CopyOnWriteArrayList<>();

  public KubeAccess(
      FlagValues flags, Map<String, String> environment, Timekeeper time, MeterRegistry registry) {
    this.flags = flags;
    this.environment = environment;
    this.time = time;
    this.registry = registry;
    this.connection =
        connect(
            KubeConfigs.resolve(
                flags.get(Flags.KUBECONFIG), flags.get(Flags.MASTER), environment, time));
  }

  /** The process's own identity, for watches, fresh reads and the Lease. */
  public KubeConnection connection() {
    return connection;
  }

  /** The client for a controller's writes. */
  public KubeClient client(Controller controller, WriteGuard guard) {
    return clientAs(controller.serviceAccount(), guard);
  }

  /** For a Service's annotations, which the role of {@code service-controller} cannot patch. */
  public KubeClient providerClient(WriteGuard guard) {
    return clientAs(PROCESS, guard);
  }

  /** Events have a rate limit of their own, so they never hold a controller up. */
  public Events events(Controller controller) {
    return recorder(controller.eventSource(), client(controller, () -> {}));
  }

  /** Records the cloud provider's events on Services, under the source name that upstream uses. */
  public Events providerEvents() {
    return recorder("cloud-provider-openstack", providerClient(() -> {}));
  }

  public Events processEvents() {
    return recorder(PROCESS, connection.client());
  }

  /** Waits up to {@code patience} for queued events to be written. */
  public void flushEvents(Duration patience) throws InterruptedException {
    var end = time.elapsed().plus(patience);
    for (var recorder : recorders) {
      recorder.flush(end.minus(time.elapsed()));
    }
  }

  /**
   * The client for the secure port's reviews. It uses the flag's kubeconfig, or else the Pod's
   * ServiceAccount.
   */
  public Optional<KubeClient> reviewClient(Flag<String> kubeconfig) {
    var file = flags.get(kubeconfig);
    Optional<KubeConnection> reviewer;
    if (file.equals(flags.get(Flags.KUBECONFIG)) && flags.get(Flags.MASTER).isEmpty()) {
      reviewer = Optional.of(connection);
    } else if (file.isEmpty()) {
      reviewer = KubeConfigs.inCluster(environment).map(this::connect);
    } else {
      reviewer = Optional.of(connect(KubeConfigs.resolve(file, "", environment, time)));
    }
    return reviewer.map(found -> found.clientWithTimeout(REVIEW_TIMEOUT));
  }

  private KubeClient clientAs(String serviceAccount, WriteGuard guard) {
    return flags.get(Flags.USE_SERVICE_ACCOUNT_CREDENTIALS)
        ? connection.clientAs(serviceAccount, guard)
        : connection.client(guard);
  }

  private Events recorder(String source, KubeClient client) {
    var recorder = new EventRecorder(source, new KubeEventSink(client, time), time);
    recorders.add(recorder);
    return recorder;
  }

  private KubeConnection connect(ClientConfig config) {
    double qps = flags.get(Flags.KUBE_API_QPS);
    int burst = flags.get(Flags.KUBE_API_BURST);
    var rate = new KubeConnection.Rate(qps == 0 ? 5 : qps, burst == 0 ? 10 : burst);
    return new KubeConnection(config, Build.of(flags).userAgent(), rate, time, registry);
  }
}
