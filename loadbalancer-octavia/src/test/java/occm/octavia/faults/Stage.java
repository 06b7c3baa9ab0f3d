package occm.octavia.faults;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occm.core.rig.ApiServer;
import occm.core.safety.Mode;
import occm.core.time.ManualTime;
import occm.octavia.faults.Mishap.Blow;
import occm.octavia.faults.check.Facts;
import occm.octavia.faults.check.Ledger;
import occm.octavia.faults.check.Ledger.Maker;
import occm.octavia.faults.check.Offer;
import occm.octavia.faults.check.Picture;
import occm.octavia.faults.check.Wish;
import occm.octavia.rig.Cluster;
import occm.octavia.rig.Operator;
import occm.sim.Simulator;
import occm.sim.keystone.Accounts;

/** The cloud and the two clusters on which one history plays. */
final class Stage {
  private static final int STEPS_WHILE_FROZEN = 3;

  final ManualTime time = new ManualTime();
  final Ledger ledger = new Ledger();
  final Offer offer;
  final Simulator cloud;
  final ApiServer kube;
  final Referee referee;
  final Neighbourhood neighbourhood;

  /** By the number of the write that they strike, which {@link #attempts} counts. */
  final Map<Integer, Blow> blows = new HashMap<>();

  int attempts;
  Mode mode = Mode.REPAIR;
  boolean inWrongProject;
  Duration apiServerBackAt = Duration.ZERO;

  /** By when every unanswered create will have taken effect. */
  Duration lateCommitsDoneAt = Duration.ZERO;

  /** The process whose request the cloud is handling. */
  Replica caller;

  private final Seams seams;
  private final Deque<Event> script = new ArrayDeque<>();
  private Replica leader;

  Stage(History history, Seams seams) {
    this.seams = seams;
    offer = history.offer();
    cloud = new Simulator(time, history.seed());
    kube = new ApiServer(history.seed());
    var accounts = cloud.accounts();
    accounts.grant(
        cloud.topology().userId(),
        accounts.addProject("other", Accounts.Domain.DEFAULT).id(),
        false);
    referee = new Referee(this);
    if (offer.provider() == Offer.Provider.OLD_AMPHORA) {
      cloud.settings().octaviaMinorVersion(11);
    }
    neighbourhood = new Neighbourhood(this, new ApiServer(~history.seed()));
    takeTime(true);
    new NodeEvent.Join("a").happen(this);
    new NodeEvent.Join("b").happen(this);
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
        + offer.monitors()
        + "\nmanage-security-groups="
        + offer.groups()
        + "\nprovider-requires-serial-api-calls="
        + offer.serial()
        + "\ncascade-delete="
        + offer.cascade()
        + (offer.isOvn() ? "\nlb-provider=ovn\nlb-method=SOURCE_IP_PORT\n" : "\n");
  }

  /** Whether Octavia's work takes time, or is done by the next call. */
  void takeTime(boolean slow) {
    cloud
        .settings()
        .bootTime(Duration.ofSeconds(slow ? 4 : 0))
        .updateTime(Duration.ofMillis(slow ? 700 : 0));
  }

  Facts facts() {
    var wishes =
        kube.services().stream()
            .filter(service -> !service.name().name().equals("kubernetes"))
            .map(Wish::new)
            .toList();
    return new Facts(Picture.of(cloud), wishes, kube.nodes(), kube.events, offer, ledger);
  }

  void play(List<Event> events) {
    script.addAll(events);
    while (!script.isEmpty()) {
      playNext();
    }
  }

  Replica leader() {
    if (leader == null) {
      leader = new Replica(this, Maker.HOME, kube, seams);
    }
    return leader;
  }

  void run(int seconds) {
    var running = leader();
    if (!running.run(seconds)) {
      referee.log("  crashed");
      stop();
    } else if (running.deposed) {
      running.run(3);
    }
    referee.throwAnyViolation();
    if (!ledger.moving.isEmpty()) {
      facts().noteArrivals();
    }
  }

  /** No successor can know of an unanswered create, so it is given the time to take effect. */
  void stop() {
    leader = null;
    ledger.mayHaveMissedARefusal |= referee.refusedWrites > 0;
    if (lateCommitsDoneAt.compareTo(time.elapsed()) > 0) {
      time.advance(lateCommitsDoneAt.minus(time.elapsed()));
    }
  }

  /** Called by the leader, which so stays frozen in mid-reconcile until this returns. */
  void deposeLeader() {
    referee.log("  frozen");
    leader.deposed = true;
    stop();
    for (int step = 0; step < STEPS_WHILE_FROZEN && !script.isEmpty(); step++) {
      playNext();
    }
    run(15);
    referee.log("  the old leader wakes");
  }

  private void playNext() {
    var event = script.remove();
    referee.log(event);
    ledger.mayHaveMissedARefusal |=
        event instanceof Trouble.Failing
            || (event instanceof Mishap.AtWrite(_, var blow) && blow == Blow.LOSE_ANSWER);
    if (event instanceof Event.Wait || event instanceof Mishap || event instanceof Trouble) {
      event.happen(this);
    } else {
      facts()
          .follow(
              () -> {
                event.happen(this);
                return facts();
              });
    }
    referee.throwAnyViolation();
  }
}
