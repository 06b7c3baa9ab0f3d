package occm.octavia.faults;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.model.EndpointSlice;
import occm.core.rig.ApiServer;
import occm.core.rig.Pods;
import occm.core.safety.Mode;
import occm.core.time.ManualTime;
import occm.octavia.faults.ProcessFault.WriteFault;
import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.Facts;
import occm.octavia.faults.check.GroundTruth;
import occm.octavia.faults.check.GroundTruth.Creator;
import occm.octavia.faults.check.Setup;
import occm.octavia.faults.check.Setup.Option;
import occm.octavia.rig.Cluster;
import occm.octavia.rig.Operator;
import occm.sim.Simulator;
import occm.sim.keystone.Accounts;

/** The simulated cloud, the cluster under test and a second cluster, for one history. */
final class Environment {
  private static final int STEPS_WHILE_FROZEN = 3;

  final ManualTime time = new ManualTime();
  final GroundTruth truth = new GroundTruth();
  final Setup setup;
  final Simulator cloud;
  final ApiServer kube;
  final WriteChecker checker;
  final OtherCluster otherCluster;

  /** Null without {@link Option#REGIONS}. */
  final SecondRegion two;

  /** Keyed by the number of the write to fail, as {@link #attempts} counts it. */
  final Map<Integer, WriteFault> writeFaults = new HashMap<>();

  int attempts;
  Mode mode = Mode.REPAIR;
  boolean inWrongProject;
  Duration apiServerBackAt = Duration.ZERO;

  /** By when every unanswered create will have taken effect. */
  Duration lateCommitsDoneAt = Duration.ZERO;

  /** The process whose request the cloud is handling. */
  Replica caller;

  /** Whether the intruder's Service is being reconciled. */
  boolean servingIntruder;

  private final Interceptor interceptor;
  private final Deque<Event> script = new ArrayDeque<>();
  private Replica leader;

  Environment(History history, Interceptor interceptor) {
    this.interceptor = interceptor;
    setup = history.setup();
    cloud = new Simulator(time, history.seed());
    kube = new ApiServer(history.seed());
    var accounts = cloud.accounts();
    accounts.grant(
        cloud.topology().userId(),
        accounts.addProject("other", Accounts.Domain.DEFAULT).id(),
        false);
    checker = new WriteChecker(this);
    if (setup.provider() == Setup.Provider.OLD_AMPHORA) {
      cloud.settings().octaviaMinorVersion(11);
    }
    if (setup.provider() == Setup.Provider.DEFAULT_OVN) {
      cloud.settings().defaultProvider("ovn");
    }
    otherCluster = new OtherCluster(this, new ApiServer(~history.seed()));
    two = setup.has(Option.REGIONS) ? new SecondRegion(this, history.seed()) : null;
    setOctaviaSlow(true);
    List.of("default", "blog", Intruder.NAMESPACE)
        .forEach(name -> kube.putNamespace(name, Map.of()));
    new NodePorts(true).apply(this);
    new NodeEvent.Join("a").apply(this);
    new NodeEvent.Join("b").apply(this);
  }

  String cloudConf() {
    return cloud.cloudConf() + loadBalancerSection();
  }

  /** Runs the commands against the cluster under test. */
  Operator operator() {
    var cluster = new Cluster(cloud, time, kube);
    cluster.config = loadBalancerSection();
    cluster.mode = mode;
    return new Operator(cluster, cloud, time);
  }

  private String loadBalancerSection() {
    return "[LoadBalancer]\ncreate-monitor="
        + setup.has(Option.MONITORS)
        + "\ncreate-monitor-for-local="
        + setup.has(Option.LOCAL_MONITORS)
        + "\nmanage-security-groups="
        + setup.has(Option.GROUPS)
        + "\nprovider-requires-serial-api-calls="
        + setup.has(Option.SERIAL_CALLS)
        + "\ncontainer-store="
        + (setup.has(Option.UNCHECKED_CERTIFICATES) ? "external" : "barbican")
        + "\nnamespace-isolation="
        + setup.has(Option.ISOLATION)
        + "\npod-members="
        + setup.has(Option.POD_MEMBERS)
        + "\nreadiness-gates="
        + setup.has(Option.POD_MEMBERS)
        + "\ntls-secrets="
        + setup.has(Option.SECRETS)
        + "\npod-ranges=fd00:244::/32"
        + "\ndrain-members="
        + setup.has(Option.DRAIN)
        + "\ncascade-delete="
        + !setup.has(Option.NO_CASCADE)
        + switch (setup.provider()) {
          case OVN -> "\nlb-provider=ovn\nlb-method=SOURCE_IP_PORT\n";
          case DEFAULT_OVN -> "\nlb-provider=\"\"\nlb-method=SOURCE_IP_PORT\n";
          case AMPHORA, OLD_AMPHORA -> "\n";
        }
        + (setup.has(Option.POLICY)
            ? "[LoadBalancerPolicy \"tenants\"]\nnamespace-selector=policed\nsource-ranges="
                + String.join(",", Setup.POLICY_RANGES)
                + "\n"
            : "");
  }

  /** Whether Octavia's work takes time, or is done by the next call. */
  void setOctaviaSlow(boolean slow) {
    cloud
        .settings()
        .bootTime(Duration.ofSeconds(slow ? 4 : 0))
        .updateTime(Duration.ofMillis(slow ? 700 : 0));
  }

  Facts facts() {
    var services =
        kube.services().stream()
            .filter(service -> !service.name().name().equals("kubernetes") && !Intruder.is(service))
            .map(DesiredService::new)
            .toList();
    var pods = services.stream().collect(toMap(desired -> desired.service().uid(), this::podsOf));
    var nodes =
        kube.nodes().stream().filter(node -> !node.name().equals(SecondRegion.NODE)).toList();
    return new Facts(CloudState.of(cloud), services, nodes, pods, kube.events, setup, truth);
  }

  /**
   * A pod that only its gate keeps from being Ready counts as ready, where pods are the members.
   */
  private List<EndpointSlice.Endpoint> podsOf(DesiredService desired) {
    return kube.podsOf(desired.name()).stream()
        .map(
            pod ->
                desired.hasPodMembers() && kube.gatedPod(pod.podName()) != null
                    ? Pods.ready(pod.podName(), pod.address(), pod.nodeName())
                    : pod)
        .toList();
  }

  void play(List<Event> events) {
    script.addAll(events);
    while (!script.isEmpty()) {
      playNext();
    }
  }

  Replica leader() {
    if (leader == null) {
      leader = new Replica(this, Creator.HOME, kube, interceptor);
    }
    return leader;
  }

  void run(int seconds) {
    var running = leader();
    if (!running.run(seconds)) {
      checker.log("  crashed");
      stop();
    } else if (running.lostLease) {
      running.run(3);
    }
    checker.check(() -> checker.serving.check(facts(), time.elapsed()));
    checker.throwAnyViolation();
    if (!truth.moving.isEmpty()) {
      facts().recordFinishedMoves();
    }
  }

  /**
   * Stops the leader. The next cannot know of an unanswered create, so time passes until it lands.
   */
  void stop() {
    leader = null;
    truth.abandonedPorts.processStopped();
    if (lateCommitsDoneAt.compareTo(time.elapsed()) > 0) {
      time.advance(lateCommitsDoneAt.minus(time.elapsed()));
    }
  }

  /** Called from inside the leader's reconcile, so it is frozen while a new leader runs. */
  void freezeLeader() {
    checker.log("  frozen");
    leader.lostLease = true;
    boolean frozenOnIntruder = servingIntruder;
    servingIntruder = false;
    stop();
    for (int step = 0; step < STEPS_WHILE_FROZEN && !script.isEmpty(); step++) {
      playNext();
    }
    run(15);
    servingIntruder = frozenOnIntruder;
    checker.log("  the old leader wakes");
  }

  private void playNext() {
    var event = script.remove();
    checker.log(event);
    truth.abandonedPorts.answersMayBeLost |=
        event instanceof ApiFault.Failing
            || (event instanceof ProcessFault.AtWrite(_, var fault)
                && fault == WriteFault.LOSE_ANSWER);
    if (event instanceof Event.Wait || event instanceof ProcessFault || event instanceof ApiFault) {
      event.apply(this);
    } else {
      if (event instanceof NodePorts || event instanceof RouteDrift) {
        checker.networkChangedAt = Optional.of(time.elapsed());
      }
      if (event instanceof ByHand || event instanceof CloudEvent) {
        checker.changedByOthers();
        checker.serving.excuse(time.elapsed());
      }
      facts()
          .applyAndTrackEvidence(
              () -> {
                event.apply(this);
                var after = facts();
                checker.serving.look(after, time.elapsed());
                return after;
              });
    }
    checker.throwAnyViolation();
  }
}
