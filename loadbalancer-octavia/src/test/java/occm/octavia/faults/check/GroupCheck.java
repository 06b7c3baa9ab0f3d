package occm.octavia.faults.check;

import static java.util.Comparator.comparing;
import static occm.octavia.faults.check.Violation.Rule.ONE_PER_GROUP;
import static occm.octavia.faults.check.Violation.require;

import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;

/** Checks that a group has one load balancer, and works out why a Service may stay off it. */
public record GroupCheck(Facts facts) {
  private static final String TAG = "occm_group_";

  /** Once the controller has settled. */
  void check() {
    for (var desired : facts.wanted()) {
      if (desired.group().isEmpty() || !desired.reason().equals("Ready")) {
        continue;
      }
      var used =
          facts.wanted().stream()
              .filter(
                  other -> other.group().equals(desired.group()) && other.reason().equals("Ready"))
              .flatMap(other -> facts.servingOf(other).stream())
              .distinct()
              .toList();
      require(
          used.size() <= 1, ONE_PER_GROUP, "the group %s is served by %s", desired.group(), used);
    }
  }

  /** Of twins, the one that serves the Service, or else the one that most use. */
  public Optional<Item> balancerOf(DesiredService desired) {
    return facts.cloud().balancers().stream()
        .filter(
            balancer ->
                facts.truth().isOurs(balancer)
                    && !balancer.isDeleting()
                    && balancer.texts("tags").contains(desired.groupTag()))
        .min(
            comparing(
                    (Item balancer) ->
                        !facts.cloud().hasAddress(balancer, facts.addressOf(desired)))
                .thenComparingInt(balancer -> -balancer.items("listeners").size()));
  }

  void recordJoinable() {
    facts
        .services()
        .forEach(
            desired -> facts.hostOf(desired).map(Item::id).ifPresent(facts.truth().joinable::add));
  }

  /** Whether it owns the load balancer of a group that it has left, and others have not. */
  boolean hasLeftItsGuests(DesiredService desired, Item balancer) {
    return facts.owns(desired, balancer)
        && balancer.items("listeners").stream()
            .filter(listener -> !desired.names(listener))
            .flatMap(listener -> listener.texts("tags").stream())
            .anyMatch(tag -> tag.startsWith(TAG) && !tag.equals(desired.groupTag()));
  }

  Set<String> reasonsFor(DesiredService desired) {
    var reasons = new TreeSet<String>();
    if (desired.isInAnothersGroup() && balancerOf(desired).isEmpty()) {
      reasons.add("LoadBalancerNotFound");
    }
    if (awaitsFailingService(desired)) {
      reasons.add("LoadBalancerNotShareable");
    }
    for (var balancer : facts.balancersOf(desired)) {
      if (hasLeftItsGuests(desired, balancer) && !desired.group().isEmpty()) {
        reasons.add("LoadBalancerShared");
      }
      if (balancer.hasTagStarting(TAG)
          && (facts.owns(desired, balancer)
              ? ownerDisagrees(desired, balancer)
              : guestDisagrees(desired, balancer))) {
        reasons.add("LoadBalancerGroupConflict");
      }
    }
    return reasons;
  }

  /** For the owner's address, or for the load balancer of a Service that has or had one. */
  private boolean awaitsFailingService(DesiredService desired) {
    var balancer = balancerOf(desired);
    return !desired.group().isEmpty()
        && facts.wanted().stream()
            .filter(other -> !other.equals(desired) && !other.reason().equals("Ready"))
            .anyMatch(
                other ->
                    balancer.isPresent()
                        ? facts.owns(other, balancer.get()) && facts.addressOf(other).isEmpty()
                        : other.group().equals(desired.group())
                            && facts.addressOf(desired).isEmpty()
                            && !(facts.addressOf(other)
                                    + other.annotation("adopt")
                                    + other.annotation("bound-to"))
                                .isEmpty());
  }

  private boolean ownerDisagrees(DesiredService owner, Item balancer) {
    return owner.isInternal() == isPublic(balancer)
        && facts.services().stream()
            .anyMatch(
                other ->
                    other.isInternal() != owner.isInternal()
                        && balancer.texts("tags").contains(other.balancerName()));
  }

  private boolean guestDisagrees(DesiredService guest, Item balancer) {
    if (!balancer.texts("tags").contains(guest.groupTag())) {
      return false;
    }
    if (guest.isInternal() == isPublic(balancer)
        && (isPublic(balancer) || !balancer.hasIpv6Vip())) {
      return true;
    }
    BiPredicate<String, String> differs =
        (wanted, actual) -> !wanted.isEmpty() && !wanted.equals(actual);
    return facts.listenersOf(guest, balancer).isEmpty()
        && (differs.test(guest.requestedAddress(), facts.cloud().addressOf(balancer))
            || differs.test(guest.annotation("port-id"), balancer.text("vip_port_id"))
            || differs.test(guest.annotation("flavor-id"), balancer.text("flavor_id"))
            || differs.test(guest.annotation("lb-provider"), balancer.text("provider"))
            || (guest.isDualStack() && balancer.vips().size() == 1));
  }

  private boolean isPublic(Item balancer) {
    return facts.cloud().floatingIpOn(balancer).isPresent();
  }
}
