package occm.octavia.faults;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import occm.core.gate.GateWriter;
import occm.core.model.Condition;
import occm.core.model.GatedPod;
import occm.core.model.Ingress;
import occm.core.model.Node;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.node.NodeStep;
import occm.core.node.NodeWriter;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.rig.ApiServer;
import occm.core.route.ConditionWriter;
import occm.core.route.NetworkCondition;
import occm.core.service.ServiceWriter;
import occm.octavia.faults.check.GroundTruth.Creator;

/** A process's calls to its API server, which pass the write guard and the safety checks. */
record KubeLink(Environment env, Replica replica, ApiServer kube)
    implements GateWriter, ServiceWriter, NodeWriter, ConditionWriter {

  @Override
  public Optional<Service> readFresh(ServiceName name) {
    requireUp();
    return kube.readFresh(name);
  }

  @Override
  public Service addFinalizer(Service service) {
    return write("add the finalizer to " + service.name(), () -> kube.addFinalizer(service));
  }

  @Override
  public void removeFinalizer(Service service) {
    write(
        "release " + service.name(),
        () -> {
          kube.removeFinalizer(service);
          env.checker.released(replica, service);
          return service;
        });
  }

  @Override
  public Service annotate(Service service, Map<String, String> annotations) {
    return write(
        "annotate " + service.name() + " " + annotations,
        () -> {
          var stored = kube.annotate(service, annotations);
          env.checker.annotated(service, annotations);
          env.truth.abandonedPorts.annotationsStored(stored.annotations());
          return stored;
        });
  }

  @Override
  public Service setStatus(Service service, List<Ingress> ingress, Optional<Condition> condition) {
    return write(
        "set the status of " + service.name() + " to " + ingress + " " + condition.orElse(null),
        () -> {
          var stored = kube.setStatus(service, ingress, condition);
          env.checker.published(service, ingress);
          condition.ifPresent(shown -> env.checker.conditionSet(replica, stored, shown));
          return stored;
        });
  }

  @Override
  public boolean apply(Node node, NodeStep step) {
    return write(
        "Node " + node.name() + ": " + step.describe(),
        () -> {
          var stored = current(node);
          stored.ifPresent(
              found -> {
                if (step instanceof NodeStep.Delete) {
                  env.checker.deletingNode(found);
                  kube.deleteNode(found.name());
                } else {
                  kube.put(NodeEvent.shutDown(found, step instanceof NodeStep.AddShutdownTaint));
                }
              });
          return stored.isPresent();
        });
  }

  @Override
  public void set(Node node, NetworkCondition condition) {
    write(
        "Node " + node.name() + ": " + condition,
        () -> {
          current(node)
              .ifPresent(found -> kube.put(NodeEvent.withCondition(found, condition.condition())));
          return node;
        });
  }

  @Override
  public void set(GatedPod pod, Condition gate) {
    write(
        "Pod " + pod.name() + ": " + gate,
        () -> {
          if (gate.status().equals("True")) {
            env.checker.gateOpened(replica, pod);
          }
          kube.set(pod, gate);
          return pod;
        });
  }

  private Optional<Node> current(Node node) {
    return kube.nodes().stream().filter(stored -> stored.uid().equals(node.uid())).findFirst();
  }

  private <T> T write(String what, Supplier<T> write) {
    requireUp();
    replica.beforeWrite();
    T result;
    boolean answered;
    try {
      result = write.get();
      env.checker.wroteToKubernetes(replica, what, result);
    } finally {
      answered = replica.afterWrite();
    }
    if (!answered) {
      throw unreachable();
    }
    return result;
  }

  private void requireUp() {
    if (replica.cluster == Creator.HOME && env.time.elapsed().compareTo(env.apiServerBackAt) < 0) {
      throw unreachable();
    }
  }

  private static ProblemException unreachable() {
    return new ProblemException(
        Reason.KUBERNETES_UNREACHABLE, "The API server did not answer.", "");
  }
}
