package occm.octavia.faults;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import occm.core.gate.GateController;
import occm.core.net.Cidr;
import occm.core.node.LifecycleController;
import occm.core.node.OutOfServicePolicy;
import occm.core.node.OutOfServiceTainter;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.queue.WorkQueue;
import occm.core.rig.ApiServer;
import occm.core.rig.Cache;
import occm.core.route.RouteController;
import occm.core.runtime.SteppedScheduler;
import occm.core.safety.Mode;
import occm.core.safety.WriteGuard;
import occm.core.service.ServiceController;
import occm.octavia.faults.ProcessFault.WriteFault;
import occm.octavia.faults.check.GroundTruth.Creator;
import occm.octavia.faults.check.Setup;
import occm.octavia.faults.check.Setup.Option;
import occm.octavia.rig.Controller;
import occm.octavia.rig.InProcessTransport;
import occm.octavia.service.ServiceRequests;
import occm.openstack.network.Subnets;
import occm.openstack.routes.NeutronRoutes;
import occm.openstack.transport.Transport;

/**
 * One controller process, until it stops: the Service, lifecycle and route controllers, on one
 * thread.
 */
final class Replica {
  /** Unwinds a process that has been killed. */
  static final class Crash extends Error {
    Crash() {
      super(null, null, false, false);
    }
  }

  private static final String OTHER_PROJECT = "[Global]\ntenant-name=other\n";

  final Creator cluster;
  final Cache cache;
  final boolean inWrongProject;
  final Duration startedAt;
  boolean lostLease;
  boolean lagging;

  private final MeterRegistry meters = new SimpleMeterRegistry();
  private double markedSteps;
  private final Environment env;
  private final SteppedScheduler clock;
  private final WorkQueue<String> thaws;
  private final WriteGuard lease;
  private WriteFault afterThisWrite;
  private boolean dead;

  Replica(Environment env, Creator cluster, ApiServer kube, Interceptor interceptor) {
    this.env = env;
    this.cluster = cluster;
    inWrongProject = env.inWrongProject;
    startedAt = env.time.elapsed();
    cache = new Cache(kube);
    clock = new SteppedScheduler(env.time);
    lease = interceptor.guard(this::requireLease);
    thaws = clock.queue("thaw", 1, new Backoff(Duration.ZERO, Duration.ZERO), _ -> thaw());

    var time = env.time;
    var scheduler = new CheckedScheduler(clock, env.checker);

    var connection =
        Controller.connect(
            interceptor.cloudConf(env.cloudConf())
                + (inWrongProject ? OTHER_PROJECT : "")
                + (env.two != null && cluster == Creator.HOME
                    ? env.two.section(inWrongProject)
                    : ""),
            time,
            meters,
            this::beforeWrite,
            interceptor.transport(this::send));
    var regions = RegionClients.of(connection, cache, interceptor, time);
    var link = new KubeLink(env, this, kube);
    Supplier<Mode> mode = () -> cluster == Creator.HOME ? env.mode : Mode.REPAIR;

    var gates =
        new GateController(
            cache, link, ServiceRequests.havingPodMembers(connection.config()), scheduler);
    gates.start();
    var loadBalancers = RegionClients.loadBalancers(regions, mode, kube, gates::report, time);
    new ServiceController(
            cache,
            link,
            Intruder.watching(env, interceptor.around(loadBalancers)),
            kube,
            time,
            meters)
        .start(scheduler, 1);
    if (cluster != Creator.HOME) {
      return;
    }
    var first = regions.getFirst();
    var session = first.region().session();
    var nodes = first.cluster().own();
    new LifecycleController(
            new LifecycleController.Settings(Duration.ofSeconds(5), true, mode),
            nodes,
            first.instances(),
            first.freshCheck(),
            link,
            new OutOfServiceTainter(OutOfServicePolicy.NEVER, nodes, link, kube, mode, time),
            kube,
            time)
        .start(scheduler);
    if (env.setup.has(Option.ROUTES)) {
      var settings =
          new RouteController.Settings(
              List.of(Cidr.parse(Setup.POD_RANGES + "0.0/16").orElseThrow()),
              Duration.ofSeconds(30),
              Duration.ofMinutes(2),
              mode);
      var routes =
          new NeutronRoutes(
              env.cloud.topology().routerId(),
              session,
              new Subnets(session, time),
              first.ports(),
              time);
      new RouteController(
              settings,
              first.cluster().served(),
              first.cluster().routes(routes),
              first.project(),
              link,
              kube,
              meters,
              time)
          .start(scheduler);
    }
  }

  /** False if it has crashed. */
  boolean run(int seconds) {
    try {
      clock.runSeconds(seconds);
    } catch (Crash _) {
      dead = true;
    }
    return !dead;
  }

  void lag(int seconds) {
    lagging = true;
    cache.freeze();
    thaws.addAfter("cache", Duration.ofSeconds(seconds));
  }

  /** Whether a step that its plan marks has begun since this was last asked. */
  boolean beganMarkedStep() {
    double before = markedSteps;
    markedSteps =
        meters.find("occm_disruptive_steps").counters().stream().mapToDouble(Counter::count).sum();
    return markedSteps > before;
  }

  /** This is the process's write guard, so a fault lands between the decision and the write. */
  void beforeWrite() {
    requireAlive();
    if (cluster == Creator.HOME && !lostLease) {
      afterThisWrite = env.writeFaults.remove(++env.attempts);
      if (afterThisWrite == WriteFault.CRASH_BEFORE) {
        dead = true;
        throw new Crash();
      }
      if (afterThisWrite == WriteFault.LOSE_LEASE) {
        env.freezeLeader();
      }
    }
    lease.check();
  }

  /** Whether the answer gets through. */
  boolean afterWrite() {
    var fault = afterThisWrite;
    afterThisWrite = null;
    dead |= fault == WriteFault.CRASH_AFTER;
    requireAlive();
    return fault != WriteFault.LOSE_ANSWER;
  }

  private Transport.Response send(Transport.Request request) throws IOException {
    requireAlive();
    env.caller = this;
    var cloud = request.uri().getHost().equals(SecondRegion.HOST) ? env.two.cloud : env.cloud;
    var response = new InProcessTransport(cloud, env.time).send(request);
    if (!afterWrite()) {
      throw new IOException("the connection was closed");
    }
    return response;
  }

  private void requireAlive() {
    if (dead) {
      throw new Crash();
    }
  }

  private void requireLease() {
    if (lostLease) {
      throw new ProblemException(Reason.NOT_LEADER, "The Lease has not been renewed in time.", "");
    }
  }

  private Next thaw() {
    lagging = false;
    cache.thaw();
    return new Next.Done();
  }
}
