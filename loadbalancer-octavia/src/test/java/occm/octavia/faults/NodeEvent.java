package occm.octavia.faults;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import occm.core.model.Condition;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.model.Taint;
import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.Setup;
import occm.octavia.faults.check.Setup.Option;

/**
 * Node churn. Node {@code a} stays Ready, since it is what shows which project is the right one.
 */
interface NodeEvent extends Event {
  String EXCLUDED = "node.kubernetes.io/exclude-from-external-load-balancers";

  record Join(String name) implements NodeEvent {
    @Override
    public void apply(Environment env) {
      if (find(env, name).isEmpty()) {
        var server = env.cloud.servers().add(name);
        var pods = Setup.POD_RANGES + (name.charAt(0) - 'a') + ".0/24";
        if (env.setup.has(Option.POD_MEMBERS) && !env.setup.has(Option.ROUTES)) {
          env.cloud.nodeNetwork().route(pods, server);
        }
        if (env.setup.has(Option.POD_MEMBERS) && env.setup.has(Option.DUAL_STACK)) {
          env.cloud
              .nodeNetwork()
              .route("fd00:244:%d::/64".formatted(name.charAt(0) - 'a' + 1), server);
        }
        env.kube.put(
            new Node(
                name,
                server.id(),
                "",
                Instant.EPOCH,
                false,
                false,
                SecondRegion.labelsInFirst(env.setup),
                Optional.empty(),
                server.providerId(),
                "",
                List.of(pods),
                List.of(),
                server.addresses().stream()
                    .limit(env.setup.has(Option.DUAL_STACK) ? 2 : 1)
                    .map(address -> new NodeAddress(NodeAddress.INTERNAL_IP, address))
                    .toList(),
                true,
                Optional.empty()));
      }
    }
  }

  enum Change {
    /** The Node is deleted, and its server stays. */
    LEAVES,
    SERVER_DELETED,
    SERVER_STOPPED,
    NOT_READY,
    RECOVERS
  }

  record ChangeNode(String name, Change change) implements NodeEvent {
    @Override
    public void apply(Environment env) {
      find(env, name)
          .filter(CloudState.of(env.cloud)::hasServerOf)
          .ifPresent(
              node -> {
                env.kube.put(
                    copy(
                        node,
                        node.labels(),
                        node.taints(),
                        change == Change.RECOVERS,
                        node.networkUnavailable()));
                switch (change) {
                  case LEAVES -> env.kube.deleteNode(name);
                  case SERVER_DELETED -> env.cloud.servers().delete(node.uid());
                  case SERVER_STOPPED -> env.cloud.servers().setStatus(node.uid(), "SHUTOFF");
                  case RECOVERS -> env.cloud.servers().setStatus(node.uid(), "ACTIVE");
                  case NOT_READY -> {}
                }
              });
    }
  }

  record Label(String name, String key, boolean value) implements NodeEvent {
    @Override
    public void apply(Environment env) {
      find(env, name)
          .ifPresent(
              node -> {
                var labels = new TreeMap<>(node.labels());
                labels.put(key, String.valueOf(value));
                env.kube.put(
                    copy(node, labels, node.taints(), node.ready(), node.networkUnavailable()));
              });
    }
  }

  /** What comes before a Node is removed. */
  enum Notice {
    NONE,
    CORDON,
    AUTOSCALER_TAINT
  }

  record Drain(String name, Notice notice) implements NodeEvent {
    @Override
    public void apply(Environment env) {
      if (find(env, name).isPresent()) {
        env.kube.editNode(
            name,
            draft -> {
              draft.cordoned(notice == Notice.CORDON).untaint(DesiredService.AUTOSCALER_TAINT);
              return notice == Notice.AUTOSCALER_TAINT
                  ? draft.taint(DesiredService.AUTOSCALER_TAINT)
                  : draft;
            });
      }
    }
  }

  static Node shutDown(Node node, boolean tainted) {
    var taint = new Taint("node.cloudprovider.kubernetes.io/shutdown", "", "NoSchedule", "");
    var others = node.taints().stream().filter(other -> !other.equals(taint));
    return copy(
        node,
        node.labels(),
        Stream.concat(others, Stream.of(taint).filter(_ -> tainted)).toList(),
        node.ready(),
        node.networkUnavailable());
  }

  static Node withCondition(Node node, Condition networkUnavailable) {
    return copy(node, node.labels(), node.taints(), node.ready(), Optional.of(networkUnavailable));
  }

  static Optional<Node> find(Environment env, String name) {
    return env.kube.nodes().stream().filter(node -> node.name().equals(name)).findFirst();
  }

  private static Node copy(
      Node old,
      Map<String, String> labels,
      List<Taint> taints,
      boolean ready,
      Optional<Condition> networkUnavailable) {
    return new Node(
        old.name(),
        old.uid(),
        "",
        old.created(),
        false,
        old.cordoned(),
        labels,
        old.providedNodeIp(),
        old.providerId(),
        "",
        old.podCidrs(),
        taints,
        old.addresses(),
        ready,
        networkUnavailable);
  }
}
