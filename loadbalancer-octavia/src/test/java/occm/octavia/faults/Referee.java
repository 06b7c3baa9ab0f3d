package occm.octavia.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import occm.core.model.Ingress;
import occm.core.model.Node;
import occm.core.model.Service;
import occm.core.rig.ServiceDraft;
import occm.core.safety.Mode;
import occm.octavia.faults.check.Destruction;
import occm.octavia.faults.check.Exposure;
import occm.octavia.faults.check.Facts;
import occm.octavia.faults.check.Ledger.Maker;
import occm.octavia.faults.check.Trespass;
import occm.octavia.faults.check.Violation;
import occm.octavia.faults.check.Violation.Rule;
import occm.octavia.faults.check.Wish;
import occm.sim.Call;

/** Shows every write to the checker, and keeps the first violation and a trace. */
final class Referee {
  private static final String ADDRESS = ServiceDraft.full("load-balancer-address");

  final List<String> trace = new ArrayList<>();

  /** The writes of the cluster under test that were granted, and those that the cloud refused. */
  int cloudWrites;

  int refusedWrites;
  int kubeWrites;

  private final Stage stage;
  private Facts before;
  private Violation first;

  Referee(Stage stage) {
    this.stage = stage;
    stage.cloud.beforeWrite(this::beforeCloudWrite);
    stage.cloud.afterWrite(this::afterCloudWrite);
  }

  /** Not thrown at once, since the controller might catch it. */
  void note(Violation violation) {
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
    trace.add(stage.time.elapsed().toSeconds() + "s " + line);
  }

  void wroteToKubernetes(Replica writer, String what) {
    log("  " + writer.cluster + " " + what);
    kubeWrites += writer.cluster == Maker.HOME ? 1 : 0;
    require(!writer.deposed, Rule.ONE_WRITER, "a deposed leader could " + what);
  }

  void released(Replica writer, Service service) {
    require(
        !writer.inWrongProject,
        Rule.ABSENT_IS_NOT_UNKNOWN,
        service.name() + " was released from the wrong project");
    stage.ledger.addresses.remove(service.uid());
  }

  /** Behind a host name, the annotation is the only word on the address. */
  void annotated(Service service, Map<String, String> annotations) {
    var address = annotations.getOrDefault(ADDRESS, "");
    if (!address.isEmpty() && service.annotations().containsKey(ServiceDraft.full("hostname"))) {
      announced(service, address);
    }
  }

  void published(Service service, List<Ingress> ingress) {
    if (ingress.isEmpty()) {
      require(
          service.ingress().isEmpty() || !service.wantsLoadBalancer(),
          Rule.DESTROY_NOTHING_UNASKED,
          service.name() + " lost its address");
    } else if (!ingress.equals(service.ingress()) && !ingress.getFirst().ip().isEmpty()) {
      announced(service, ingress.getFirst().ip());
    }
  }

  void deletingNode(Node node) {
    require(
        !stage.facts().cloud().hasServerOf(node),
        Rule.ABSENT_IS_NOT_UNKNOWN,
        "Node " + node.name() + " was deleted, yet its server exists");
    require(
        stage.mode != Mode.PAUSED,
        Rule.BRAKE_HOLDS,
        "Node " + node.name() + " was deleted while paused");
  }

  private void announced(Service service, String address) {
    var old = stage.ledger.addresses.put(service.uid(), address);
    require(
        service.ingress().isEmpty()
            || old == null
            || old.equals(address)
            || stage.ledger.moving.contains(service.uid())
            || stage.facts().followsItsHost(new Wish(service), old),
        Rule.DESTROY_NOTHING_UNASKED,
        "%s moved from %s to %s".formatted(service.name(), old, address));
  }

  private void beforeCloudWrite(Call call) {
    var writer = stage.caller;
    before = stage.facts();
    require(!writer.deposed, Rule.ONE_WRITER, "a deposed leader sent " + call);
    require(
        !writer.inWrongProject, Rule.ABSENT_IS_NOT_UNKNOWN, "the wrong project was sent " + call);
    require(
        writer.cluster != Maker.HOME || stage.mode != Mode.PAUSED,
        Rule.BRAKE_HOLDS,
        "a paused controller sent " + call);
  }

  private void afterCloudWrite(Call call) {
    var writer = stage.caller;
    boolean home = writer.cluster == Maker.HOME;
    log(
        "  "
            + writer.cluster
            + " "
            + call
            + " "
            + call.body().substring(0, Math.min(call.body().length(), 200)));
    if (call.status() >= 400) {
      refusedWrites += home ? 1 : 0;
      if (home) {
        return;
      }
    }
    var after = stage.facts();
    try {
      new Trespass(writer.cluster, before, after.cloud()).check();
      if (home) {
        cloudWrites++;
        new Exposure(before, after).check();
        new Destruction(before, after.cloud(), !writer.lagging).check();
      } else {
        stage.ledger.credit(writer.cluster, before.cloud(), after.cloud());
      }
    } catch (Violation violation) {
      note(violation);
    }
  }

  private void require(boolean holds, Rule rule, String message) {
    if (!holds) {
      note(new Violation(rule, message));
    }
  }
}
