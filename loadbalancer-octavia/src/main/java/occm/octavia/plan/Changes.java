package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import occm.octavia.naming.Names;
import occm.octavia.step.FieldChange;
import occm.octavia.step.OctaviaStep;
import occm.octavia.step.Step;
import occm.openstack.octavia.Octavia;
import org.jspecify.annotations.Nullable;

/** The fields of one resource that differ. */
final class Changes {
  private final List<FieldChange> changes = new ArrayList<>();

  Changes of(String field, @Nullable Object actual, @Nullable Object wanted) {
    if (!Objects.equals(actual, wanted)) {
      changes.add(new FieldChange(field, actual, wanted));
    }
    return this;
  }

  /** Follows a change of the cluster's name. The port's index in a name is left as it was made. */
  Changes renaming(String name, Names names) {
    return of("name", name, names.underThisCluster(name));
  }

  Optional<Step> asUpdate(String loadBalancerId, Octavia.Kind kind, String id, String label) {
    return changes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new OctaviaStep.Update(loadBalancerId, kind, id, label, List.copyOf(changes)));
  }
}
