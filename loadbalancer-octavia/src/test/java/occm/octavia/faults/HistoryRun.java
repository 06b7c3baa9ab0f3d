package occm.octavia.faults;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import occm.core.safety.Mode;
import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.CopyCheck;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.EndStateCheck;
import occm.octavia.faults.check.GateCheck;
import occm.octavia.faults.check.Setup;
import occm.octavia.faults.check.TrafficCheck;
import occm.octavia.faults.check.Violation;
import occm.octavia.faults.check.Violation.Rule;
import occm.sim.model.Quota;
import occm.sim.octavia.ChildKind;

/** Plays a history, ends its faults, and checks the state that the controller then reaches. */
final class HistoryRun {
  private static final int DRIFT_CHECK = 120;
  private static final int MOST_CHECKS = 14;
  private static final int MOST_FIXES = 8;

  final Environment env;
  private final History history;

  /** By name, the reason of each Service that was rightly not Ready once the faults had ended. */
  Map<String, String> blocked = Map.of();

  /** The same, after the user had followed the advice in each condition. */
  Map<String, String> blockedAfterFixes = Map.of();

  HistoryRun(History history, Interceptor interceptor) {
    this.history = history;
    this.env = new Environment(history, interceptor);
  }

  Optional<Violation> run() {
    try {
      env.play(history.events());
      endFaults();
      RegionEnding.of(env).ifPresent(RegionEnding::settle);
      blocked = converge();
      requireNoWriteAfterRestart();
      followFixes();
      new EndlessChurn(env).check();
      RegionEnding.of(env).ifPresent(RegionEnding::surviveOutages);
      tearDown();
      releaseProtected();
      return Optional.empty();
    } catch (Violation violation) {
      return Optional.of(violation);
    }
  }

  private void endFaults() {
    env.checker.log("The faults end");
    env.writeFaults.clear();
    env.mode = Mode.REPAIR;
    env.cloud.faults().clear();
    Stream.of(Quota.values()).forEach(quota -> env.cloud.settings().quota(quota, -1));
    Stream.of(ChildKind.values())
        .forEach(kind -> env.cloud.loadBalancers().failNextWrites(kind, 0));
    env.play(env.truth.nodePortsClosed ? List.of(new NodePorts(true)) : List.of());
    env.run(DRIFT_CHECK / 2);
    env.play(List.of(new ServiceEvent.Delete(Intruder.SERVICE)));
  }

  /** Until a whole drift check has written nothing, and the end state is right. */
  private Map<String, String> converge() {
    for (int check = 1; ; check++) {
      int before = env.checker.cloudWrites + env.checker.kubeWrites;
      env.run(DRIFT_CHECK);
      boolean quiet = before == env.checker.cloudWrites + env.checker.kubeWrites;
      require(
          quiet || check < MOST_CHECKS, "it still writes after " + MOST_CHECKS + " drift checks");
      try {
        if (quiet) {
          var facts = env.facts();
          new TrafficCheck(env.cloud, facts).checkSettled();
          env.kube.gatedPods().forEach(new GateCheck(env.cloud, facts)::checkSettled);
          checkCopies();
          return EndStateCheck.check(facts);
        }
      } catch (Violation violation) {
        if (check == MOST_CHECKS) {
          throw violation;
        }
      }
    }
  }

  /** A blocked Service may retry and be refused, and stripped annotations are written again. */
  private void requireNoWriteAfterRestart() {
    if (env.truth.annotationsNeverStick && blocked.containsValue("ReplacementRefused")) {
      // Only the stripped annotation would tell a new process not to try again.
      return;
    }
    if (blocked.containsValue("DriftDetected")) {
      // A new process cannot tell members that drifted from Nodes that changed, and sets them.
      return;
    }
    if (env.setup.provider() == Setup.Provider.DEFAULT_OVN
        && blocked.entrySet().stream()
            .anyMatch(
                entry ->
                    entry.getValue().equals("UnsupportedSetting")
                        && env.facts()
                            .targetOf(new DesiredService(env.kube.get(entry.getKey())))
                            .isEmpty())) {
      // Only a create shows a new process which provider is the default.
      return;
    }
    var checker = env.checker;
    IntSupplier writes =
        () ->
            checker.cloudWrites
                + (!blocked.isEmpty()
                    ? 0
                    : checker.refusedWrites
                        + (env.truth.annotationsWereStripped ? 0 : checker.kubeWrites));
    int before = writes.getAsInt();
    checker.log("One more pass");
    env.stop();
    env.run(10);
    require(writes.getAsInt() == before, "one more pass wrote");
  }

  /**
   * One fix may uncover the next problem. Only another cluster's load balancer of the same name may
   * block a Service in the end, since its fix is to rename the Service.
   */
  private void followFixes() {
    blockedAfterFixes = blocked;
    for (int round = 1; ; round++) {
      var fixable =
          blockedAfterFixes.keySet().stream().filter(name -> !hasForeignNamesake(name)).toList();
      if (fixable.isEmpty()) {
        return;
      }
      if (round > MOST_FIXES) {
        throw new Violation(
            Rule.FIXES_WORK, "following the advice did not help " + blockedAfterFixes);
      }
      env.play(fixable.stream().<Event>map(FollowFix::new).toList());
      env.run(DRIFT_CHECK / 4);
      blockedAfterFixes = converge();
    }
  }

  private boolean hasForeignNamesake(String service) {
    var message = env.kube.get(service).condition().orElseThrow().message();
    return blockedAfterFixes.get(service).equals("LoadBalancerNotOurs")
        && CloudState.of(env.cloud).balancers().stream()
            .anyMatch(balancer -> !env.truth.isOurs(balancer) && message.contains(balancer.id()));
  }

  /** With no Service left, whatever the cluster made is a leak. */
  private void tearDown() {
    env.checker.log("Every Service is deleted");
    for (var service : Histories.ALL_SERVICES) {
      if (env.kube.find(service).isPresent()) {
        env.play(
            List.of(
                new ServiceEvent.Edit(service, ServiceField.MODE, 0),
                new ServiceEvent.Delete(service)));
      }
    }
    for (int round = 1; round <= MOST_CHECKS && env.kube.services().size() > 1; round++) {
      if (round > 1) {
        new CloudEvent.OperatorRepairs().apply(env);
      }
      env.run(round * 20);
    }
    checkCopies();
    if (!EndStateCheck.check(env.facts()).isEmpty()) {
      throw new Violation(Rule.NOTHING_LEFT_OVER, "a deleted Service is still there");
    }
  }

  /** A protected load balancer that has outlived its Service can be adopted, and then deleted. */
  private void releaseProtected() {
    for (int left = env.truth.protectedIds.size(); left > 0; left--) {
      env.play(
          List.of(new AddressEvent.AdoptProtected("db"), new TenantEvent.OperatorInvites("db")));
      if (env.kube.find("db").isPresent()) {
        env.run(DRIFT_CHECK / 4);
        tearDown();
      }
    }
  }

  private void checkCopies() {
    if (env.setup.has(Setup.Option.SECRETS)) {
      new CopyCheck(env.cloud).checkSettled(CloudState.of(env.cloud));
    }
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new Violation(Rule.STOPS_WRITING, message);
    }
  }
}
