package occm.octavia.model.observed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.openstack.network.Subnet;

/** The answers to the lookups that planning has asked for so far. */
public record Answers(Map<Lookup<?>, Object> known) {
  /** Aborts a decision that needs a lookup which has no answer yet. */
  private static final class Missing extends RuntimeException {
    final Lookup<?> lookup;

    Missing(Lookup<?> lookup) {
      super(null, null, false, false);
      this.lookup = lookup;
    }
  }

  /**
   * Reruns the decision after fetching each missing answer, so the decision makes no cloud call.
   * Each answer must have the type that its lookup declares.
   */
  public static <T> T decide(Function<Answers, T> decision, Function<Lookup<?>, Object> source) {
    return decide(decision, source, new HashMap<>());
  }

  /** The same, but starts from the answers that are {@code known}, and adds to them. */
  public static <T> T decide(
      Function<Answers, T> decision,
      Function<Lookup<?>, Object> source,
      Map<Lookup<?>, Object> known) {
    while (true) {
      try {
        return decision.apply(new Answers(Map.copyOf(known)));
      } catch (Missing missing) {
        known.put(missing.lookup, source.apply(missing.lookup));
      }
    }
  }

  @SuppressWarnings("unchecked")
  public <T> T get(Lookup<T> lookup) {
    var answer = known.get(lookup);
    if (answer == null) {
      throw new Missing(lookup);
    }
    return (T) answer;
  }

  public Optional<Subnet> subnet(String id) {
    return get(new Lookup.SubnetById(id));
  }

  /** Adds an error that names the setting, if there is no such subnet. */
  public Optional<Subnet> requireSubnet(String id, String setting, List<Problem> errors) {
    var found = subnet(id);
    if (found.isEmpty()) {
      errors.add(notFound("subnet", id, setting));
    }
    return found;
  }

  public List<Subnet> subnetsOf(String networkId) {
    return get(new Lookup.SubnetsOfNetwork(networkId));
  }

  public static Problem notFound(String kind, String id, String setting) {
    return new Problem(
        Reason.INVALID_SETTING,
        "%s is \"%s\", but the project can see no such %s.".formatted(setting, id, kind),
        "Correct the annotation or cloud.conf.");
  }
}
