package occm.octavia.plan.check;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import occm.octavia.model.observed.Answers;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.spec.Policy;
import occm.openstack.network.Network;
import occm.openstack.network.Subnet;

/** Finds a resource in a policy's list, by its ID or else by its name in the cloud. */
record PolicyLists(Policy policy, Answers answers) {

  boolean allowsSubnet(String id) {
    return has(policy.subnetIds(), id, () -> answers.subnet(id).map(Subnet::name));
  }

  boolean allowsFloatingNetwork(String id) {
    return has(
        policy.floatingNetworkIds(),
        id,
        () ->
            answers.get(new Lookup.ExternalNetworks()).stream()
                .filter(network -> network.id().equals(id))
                .map(Network::name)
                .findFirst());
  }

  boolean allowsFlavor(String id) {
    return id.isEmpty()
        ? has(policy.flavorIds(), Policy.NONE, Optional::empty)
        : has(
            policy.flavorIds(),
            id,
            () -> answers.get(new Lookup.FlavorName(id)).filter(name -> !name.equals(Policy.NONE)));
  }

  /** Whether an item may be a name, which no annotation takes. */
  static boolean hasNames(List<String> allowed) {
    return !allowed.stream()
        .allMatch(item -> item.equals(Policy.NONE) || item.matches("[\\p{XDigit}-]{32,36}"));
  }

  /** An empty ID lets the cloud choose, so no list has it. */
  private static boolean has(List<String> allowed, String id, Supplier<Optional<String>> name) {
    return allowed.isEmpty()
        || allowed.stream().anyMatch(id::equalsIgnoreCase)
        || (!id.isEmpty() && hasNames(allowed) && name.get().filter(allowed::contains).isPresent());
  }
}
