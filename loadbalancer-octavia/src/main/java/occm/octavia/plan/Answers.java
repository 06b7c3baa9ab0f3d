package occm.octavia.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.problem.Problem;
import occm.octavia.model.Lookup;
import occm.openstack.network.Subnet;

/** The answers to the lookups that planning has asked for so far. */
record Answers(Map<Lookup<?>, Object> known) {
  /** Abandons the planning. {@link Planner} catches it, and asks its caller for the answer. */
  static final class Missing extends RuntimeException {
    final Lookup<?> lookup;

    Missing(Lookup<?> lookup) {
      super(null, null, false, false);
      this.lookup = lookup;
    }
  }

  @SuppressWarnings("unchecked")
  <T> T get(Lookup<T> lookup) {
    var answer = known.get(lookup);
    if (answer == null) {
      throw new Missing(lookup);
    }
    return (T) answer;
  }

  Optional<Subnet> subnet(String id) {
    return get(new Lookup.SubnetById(id));
  }

  /** Adds an error that names the setting, if there is no such subnet. */
  Optional<Subnet> requireSubnet(String id, String setting, List<Problem> errors) {
    var found = subnet(id);
    if (found.isEmpty()) {
      errors.add(Problems.notFound("subnet", id, setting));
    }
    return found;
  }

  List<Subnet> subnetsOf(String networkId) {
    return get(new Lookup.SubnetsOfNetwork(networkId));
  }
}
