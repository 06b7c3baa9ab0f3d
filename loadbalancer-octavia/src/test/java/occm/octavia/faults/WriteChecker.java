package occm.octavia.faults;

import static java.util.Comparator.comparing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import occm.core.model.Condition;
import occm.core.model.GatedPod;
import occm.core.model.Ingress;
import occm.core.model.Node;
import occm.core.model.Service;
import occm.core.model.ServiceClasses;
import occm.core.rig.ServiceDraft;
import occm.core.safety.Mode;
import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.CopyCheck;
import occm.octavia.faults.check.DeletionCheck;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.ExposureCheck;
import occm.octavia.faults.check.Facts;
import occm.octavia.faults.check.GateCheck;
import occm.octavia.faults.check.GroundTruth.Creator;
import occm.octavia.faults.check.InvitationCheck;
import occm.octavia.faults.check.OwnershipCheck;
import occm.octavia.faults.check.PauseCheck;
import occm.octavia.faults.check.PolicyCheck;
import occm.octavia.faults.check.ProtectionCheck;
import occm.octavia.faults.check.ServingCheck;
import occm.octavia.faults.check.TrafficCheck;
import occm.octavia.faults.check.Violation;
import occm.octavia.faults.check.Violation.Rule;
import occm.sim.Call;

/** Runs the safety checks on every write, and keeps the first violation and a trace. */
final class WriteChecker {
  private static final String ADDRESS = ServiceDraft.full("load-balancer-address");

  /** Two drift checks: the controller may trust what it has read for that long. */
  private static final Duration TIME_TO_NOTICE = Duration.ofMinutes(4);

  final List<String> trace = new ArrayList<>();

  /**
   * The writes of the cluster under test. A refused create may be retried for ever, so the writes
   * that clear up its abandoned port are not counted.
   */
  int cloudWrites;

  int refusedWrites;

  /** Security groups and routers are read once in each drift check, for all Services. */
  Optional<Duration> networkChangedAt = Optional.empty();

  int kubeWrites;

  final ServingCheck serving;
  private final Environment env;
  private Facts before;
  private Violation first;

  /** By Service UID, when someone changed the cloud in a way that the leader may not have seen. */
  private final Map<String, Duration> unseenChanges = new HashMap<>();

  WriteChecker(Environment env) {
    this.env = env;
    this.serving = new ServingCheck(env.cloud);
    env.cloud.beforeWrite(this::beforeCloudWrite);
    env.cloud.afterWrite(this::afterCloudWrite);
  }

  /** Not thrown at once, since the controller might catch it. */
  void report(Violation violation) {
    if (first == null) {
      first = violation;
      log("VIOLATION " + violation.getMessage());
    }
  }

  void throwAnyViolation() {
    if (first != null) {
      throw first;
    }
  }

  void log(Object line) {
    trace.add(env.time.elapsed().toSeconds() + "s " + line);
  }

  void wroteToKubernetes(Replica writer, String what, Object stored) {
    log("  " + writer.cluster + " " + what);
    boolean retrying =
        stored instanceof Service service
            && !new DesiredService(service).annotation("abandoned-ports").isEmpty();
    kubeWrites += writer.cluster == Creator.HOME && !retrying ? 1 : 0;
    require(!writer.lostLease, Rule.ONE_WRITER, "a leader without the Lease could " + what);
  }

  void released(Replica writer, Service service) {
    require(
        !writer.inWrongProject,
        Rule.ABSENT_IS_NOT_UNKNOWN,
        service.name() + " was released from the wrong project");
    env.truth.addresses.remove(service.uid());
  }

  /** When the status shows a host name, only the annotation has the address. */
  void annotated(Service service, Map<String, String> annotations) {
    var address = annotations.getOrDefault(ADDRESS, "");
    if (!Intruder.is(service)
        && !address.isEmpty()
        && service.annotations().containsKey(ServiceDraft.full("hostname"))) {
      checkAddressStays(service, address);
    }
  }

  void published(Service service, List<Ingress> ingress) {
    if (Intruder.is(service)) {
      return;
    }
    if (ingress.isEmpty()) {
      require(
          service.ingress().isEmpty() || !ServiceClasses.DEFAULT.serves(service),
          Rule.DESTROY_NOTHING_UNASKED,
          service.name() + " lost its address");
    } else if (!ingress.equals(service.ingress()) && !ingress.getFirst().ip().isEmpty()) {
      var addresses =
          ingress.stream().map(Ingress::ip).sorted(comparing(ip -> ip.contains(":"))).toList();
      checkAddressStays(service, addresses.getFirst());
      if (addresses.size() == 2) {
        service.ingress().stream()
            .map(Ingress::ip)
            .filter(ip -> ip.contains(":"))
            .forEach(old -> checkMove(service, old, addresses.getLast()));
      }
    }
  }

  void changedByOthers() {
    env.kube.services().forEach(service -> unseenChanges.put(service.uid(), env.time.elapsed()));
    env.truth.interrupted.clear();
  }

  /** Ready may be out of date only by a change that this process has had no cause to read. */
  void conditionSet(Replica writer, Service service, Condition condition) {
    if (writer.cluster != Creator.HOME || Intruder.is(service)) {
      return;
    }
    if (condition.status().equals("True") && !mayHaveMissed(writer, service)) {
      check(() -> new TrafficCheck(env.cloud, env.facts()).checkReady(new DesiredService(service)));
    } else if (condition.reason().equals("Provisioning")) {
      // From here on, only a fresh read can show that the work is done.
      unseenChanges.remove(service.uid());
    }
  }

  void gateOpened(Replica writer, GatedPod pod) {
    if (!writer.lagging
        && env.kube
            .find(pod.labels().get("app"))
            .filter(service -> mayHaveMissed(writer, service))
            .isEmpty()) {
      check(() -> new GateCheck(env.cloud, env.facts()).checkOpening(pod));
    }
  }

  private boolean mayHaveMissed(Replica writer, Service service) {
    BiPredicate<Duration, Duration> isUnread =
        (changedAt, within) ->
            writer.startedAt.compareTo(changedAt.plusSeconds(1)) <= 0
                && env.time.elapsed().compareTo(changedAt.plus(within)) <= 0;
    return Optional.ofNullable(unseenChanges.get(service.uid()))
            .filter(then -> isUnread.test(then, TIME_TO_NOTICE))
            .isPresent()
        || networkChangedAt
            .filter(then -> isUnread.test(then, TIME_TO_NOTICE.dividedBy(2)))
            .isPresent();
  }

  void deletingNode(Node node) {
    require(
        !env.facts().cloud().hasServerOf(node),
        Rule.ABSENT_IS_NOT_UNKNOWN,
        "Node " + node.name() + " was deleted, yet its server exists");
    require(
        env.mode != Mode.PAUSED,
        Rule.PAUSED_WRITES_NOTHING,
        "Node " + node.name() + " was deleted while paused");
  }

  private void checkAddressStays(Service service, String address) {
    var old = env.truth.addresses.put(service.uid(), address);
    if (old != null && !service.ingress().isEmpty()) {
      checkMove(service, old, address);
    }
  }

  private void checkMove(Service service, String old, String address) {
    require(
        old.equals(address)
            || env.truth.givenUp.contains(old)
            || env.truth.wasPinned(service.uid(), address)
            || env.truth.moving.contains(service.uid())
            || env.facts().followsItsHost(new DesiredService(service), old),
        Rule.DESTROY_NOTHING_UNASKED,
        "%s moved from %s to %s".formatted(service.name(), old, address));
  }

  void beforeCloudWrite(Call call) {
    var writer = env.caller;
    before = env.facts();
    check(() -> serving.check(before, env.time.elapsed()));
    if (writer.beganMarkedStep()) {
      serving.excuse(env.time.elapsed());
    }
    require(!writer.lostLease, Rule.ONE_WRITER, "a leader without the Lease sent " + call);
    require(
        !writer.inWrongProject, Rule.ABSENT_IS_NOT_UNKNOWN, "the wrong project was sent " + call);
    require(
        writer.cluster != Creator.HOME || env.mode != Mode.PAUSED,
        Rule.PAUSED_WRITES_NOTHING,
        "a paused controller sent " + call);
  }

  private void afterCloudWrite(Call call) {
    var writer = env.caller;
    var author = env.servingIntruder ? Creator.INTRUDER : writer.cluster;
    boolean home = author == Creator.HOME;
    log(
        "  "
            + author
            + " "
            + call
            + " "
            + call.body().substring(0, Math.min(call.body().length(), 200)));
    if (home && call.status() >= 400) {
      refusedWrites++;
      if (call.method().equals("POST") && call.path().equals("lbaas/loadbalancers")) {
        env.truth.aCreateFailed = true;
        var name = call.body().replaceAll("(?s).*?(kube_service_\\w+).*", "$1");
        check(
            () ->
                env.truth.abandonedPorts.createRefused(
                    name, before.cloud(), CloudState.of(env.cloud)));
      }
      return;
    }
    var after = env.facts();
    check(() -> new OwnershipCheck(author, before, after.cloud()).check());
    if (home) {
      cloudWrites += call.method().equals("DELETE") && call.path().startsWith("ports/") ? 0 : 1;
      check(() -> new ExposureCheck(before, after).check());
      check(() -> new CopyCheck(env.cloud).check(call, before.cloud()));
      check(() -> new ProtectionCheck(before, after.cloud()).check());
      check(() -> new DeletionCheck(before, after.cloud(), !writer.lagging).check());
      check(() -> new PauseCheck(before, after).check());
      if (!writer.lagging) {
        check(() -> new InvitationCheck(before).check(after));
        check(() -> new PolicyCheck(before).check(after));
      }
      after.recordWhatIsKept();
      new TrafficCheck(env.cloud, before).recordInterruptions(after);
    } else {
      env.truth.recordCreator(author, before.cloud(), after.cloud());
    }
  }

  void check(Runnable check) {
    try {
      check.run();
    } catch (Violation violation) {
      report(violation);
    }
  }

  private void require(boolean holds, Rule rule, String message) {
    if (!holds) {
      report(new Violation(rule, message));
    }
  }
}
