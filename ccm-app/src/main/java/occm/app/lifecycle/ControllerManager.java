package occm.app.lifecycle;

import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import occm.app.flags.FlagValues;
import occm.app.flags.ServingFlags;
import occm.app.serve.Health;
import occm.app.serve.Pages;
import occm.app.serve.SecurePort;
import occm.app.wiring.Build;
import occm.app.wiring.CloudAccess;
import occm.app.wiring.Controller;
import occm.app.wiring.ControllerContext;
import occm.app.wiring.Controllers;
import occm.app.wiring.KubeAccess;
import occm.core.kube.CachedCluster;
import occm.core.queue.RegionScheduler;
import occm.core.runtime.ThreadedScheduler;
import occm.core.time.Timekeeper;
import occm.octavia.service.ServiceRequests;
import occm.openstack.session.CloudConnection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves, logs in, waits for the Lease, runs the controllers, and stops them. */
public final class ControllerManager {
  private static final Logger LOG = LoggerFactory.getLogger(ControllerManager.class);
  private static final Duration RELOAD_PERIOD = Duration.ofSeconds(2);
  private static final Duration LAST_EVENTS = Duration.ofMillis(500);

  private final FlagValues flags;
  private final Timekeeper time;
  private final ShutdownSignal shutdown;
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Health health = new Health();
  private final MemoryWarning memory = new MemoryWarning();
  private final Set<Controller> enabled;
  private final Optional<LeaderMigration> migration;
  private final KubeAccess kube;
  private final Leadership leadership;
  private final CloudConnection cloud;
  private final RunningControllers running;

  /** Checks the flags and the files that they name. It contacts nothing. */
  public ControllerManager(
      FlagValues flags, Map<String, String> environment, ShutdownSignal shutdown, Timekeeper time) {
    this.flags = flags;
    this.time = time;
    this.shutdown = shutdown;
    this.migration = LeaderMigration.from(flags);
    this.enabled = Controller.enabledBy(flags);
    migration.map(LeaderMigration::elsewhere).ifPresent(enabled::removeAll);
    this.kube = new KubeAccess(flags, environment, time, registry);
    this.leadership =
        new Leadership(flags, migration.map(LeaderMigration::leaseName), kube, time, registry);
    this.cloud = CloudAccess.open(flags, leadership, registry);
    Controllers.check(enabled, flags, cloud.config());
    this.running = new RunningControllers(health, time, registry);
  }

  /** Returns when asked to stop, and throws a {@code ProblemException} if it cannot go on. */
  public void run(IntConsumer verbosity) throws InterruptedException {
    var logins = new RegionLogins(cloud.regions(), time);
    health.requireForLiveness("leaderElection", leadership::isHealthy);
    health.requireForReadiness("openstack", logins::isReady);
    ProcessMetrics.register(Build.of(flags), registry);
    ModeGauge.register(cloud::mode, registry);
    HeapKeeper.start(memory::collected);
    var port = serve(verbosity);
    StartupNotes.log(flags, enabled);
    var reloads = new ThreadedScheduler(time, registry);
    for (var region : cloud.regions()) {
      new RegionScheduler(reloads, region.section())
          .every("config-reload", RELOAD_PERIOD, () -> cloud.poll(region));
      shutdown.spawn(() -> logins.connect(region));
    }
    reloads.start();
    var startup =
        shutdown.spawn(
            () -> {
              logins.awaitFirst();
              lead();
            });
    try {
      shutdown.await();
    } finally {
      leadership.refuseWrites();
      // A leader that lost the Lease has nothing to release, and must exit at once.
      if (leadership.isHealthy()) {
        handOver(startup);
      }
      port.ifPresent(SecurePort::close);
    }
  }

  private Optional<SecurePort> serve(IntConsumer verbosity) {
    if (flags.get(ServingFlags.SECURE_PORT) == 0) {
      return Optional.empty();
    }
    return Optional.of(
        new SecurePort(
            flags,
            kube.reviewClient(ServingFlags.AUTHENTICATION_KUBECONFIG),
            kube.reviewClient(ServingFlags.AUTHORIZATION_KUBECONFIG),
            new Pages(health, registry::scrape, flags, verbosity),
            time));
  }

  private void lead() throws InterruptedException {
    leadership.winMain(shutdown::fail);
    var cluster =
        new CachedCluster(
            kube.connection().client(),
            enabled.contains(Controller.SERVICE)
                ? ServiceRequests.kindsFor(cloud.config())
                : Set.of(),
            time);
    StartupRetry.until(cluster::list, _ -> false, time);
    memory.listed(cluster);
    cluster.follow();
    health.requireForLiveness("informers", () -> !StuckDetector.isStuck(cluster));
    var wiring =
        new Controllers(
            new ControllerContext(
                flags,
                cloud.config(),
                cloud.regions(),
                cloud.metadata(),
                cluster,
                kube,
                leadership,
                cloud::mode,
                time,
                registry));
    var migrated = migration.map(LeaderMigration::migrated).orElse(Set.of());
    running.start(
        wiring, enabled.stream().filter(controller -> !migrated.contains(controller)).toList());
    if (migration.isPresent()) {
      leadership.winMigration(shutdown::fail);
      running.start(wiring, enabled.stream().filter(migrated::contains).toList());
    }
  }

  private void handOver(Thread startup) throws InterruptedException {
    startup.interrupt();
    if (startup.join(Duration.ofSeconds(5)) && running.stop()) {
      leadership.resign();
    } else {
      LOG.warn("Some work has not stopped, so the Lease is left to expire");
    }
    kube.flushEvents(LAST_EVENTS);
  }
}
