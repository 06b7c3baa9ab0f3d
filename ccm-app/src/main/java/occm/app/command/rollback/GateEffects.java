package occm.app.command.rollback;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import occm.core.model.ClusterView;
import occm.core.model.GatedPod;
import occm.octavia.model.Phrases;

/** What would happen to the pods that list the readiness gate. */
public final class GateEffects {
  private static final int NAMES_SHOWN = 5;

  private GateEffects() {}

  /** Looks in each namespace that has a Service. */
  public static List<Effect> of(ClusterView cluster) {
    return cluster.services().stream()
        .map(service -> service.name().namespace())
        .distinct()
        .sorted()
        .flatMap(namespace -> of(namespace, cluster.gatedPods(namespace)).stream())
        .toList();
  }

  private static Optional<Effect> of(String namespace, Collection<GatedPod> pods) {
    var names = pods.stream().filter(pod -> !pod.deleting()).map(GatedPod::name).sorted().toList();
    return Optional.of(
            new Effect(
                "Pods of the namespace %s list the readiness gate %s: %s. Upstream opens no gate, so the pods that replace them would never become Ready."
                    .formatted(namespace, GatedPod.GATE, Phrases.atMost(NAMES_SHOWN, names)),
                "Remove the gate from their templates, and let the rollout finish."))
        .filter(_ -> !names.isEmpty());
  }
}
