package occm.octavia.faults.check;

import static occm.octavia.faults.check.Violation.Rule.DESTROY_NOTHING_UNASKED;
import static occm.octavia.faults.check.Violation.require;

/** Checks that one write spares each protected load balancer that its Service has left. */
public record ProtectionCheck(Facts before, CloudState after) {
  public void check() {
    var now = after.resources();
    for (var balancer : before.cloud().balancers()) {
      if (balancer.isDeleting() || !isLeftProtected(before, balancer) || isSpareTwin(balancer)) {
        continue;
      }
      require(
          now.containsKey(balancer.id()),
          DESTROY_NOTHING_UNASKED,
          "the protected %s was deleted",
          balancer);
      require(
          before.cloud().floatingIpOn(balancer).isEmpty()
              || after.addressOf(balancer).equals(before.cloud().addressOf(balancer)),
          DESTROY_NOTHING_UNASKED,
          "the protected %s lost its floating IP",
          balancer);
    }
  }

  /** {@link ServiceComparison} checks that a guest has this tag only if it asks for protection. */
  static boolean isProtectedByAGuest(Item balancer) {
    return balancer.texts("tags").stream().anyMatch(tag -> tag.startsWith("occm_protected_by_"));
  }

  /** Its Service has been deleted, has changed its type, or has moved to a shared one. */
  static boolean isLeftProtected(Facts facts, Item balancer) {
    return facts.truth().protectedIds.contains(balancer.id())
        && facts
            .ownerOf(balancer)
            .filter(owner -> owner.isWanted() && facts.hostOf(owner).isEmpty())
            .isEmpty();
  }

  /**
   * Protection begins when a Service that the controller holds asks for it. It ends when one that
   * does not ask has the load balancer.
   */
  static void recordProtection(Facts facts) {
    var truth = facts.truth();
    for (var balancer : facts.cloud().balancers()) {
      var owner = facts.ownerOf(balancer).filter(found -> found.service().hasFinalizer());
      if (owner.isEmpty()) {
        continue;
      }
      var uid = owner.get().uid();
      // One that an adopter gives up before it has tagged it is still under the earlier protection.
      facts
          .cloud()
          .floatingIpOn(balancer)
          .filter(
              ip ->
                  ip.texts("tags").contains("occm_protected")
                      && !ip.texts("tags").contains("occm_service_" + uid))
          .filter(
              _ ->
                  !owner.get().isWanted()
                      || owner.get().isInternal()
                      || owner.get().isIpv6()
                      || !owner.get().requestedAddress().isEmpty())
          .ifPresent(ip -> truth.kept.add(ip.id()));
      if (owner.get().isProtected() || isProtectedByAGuest(balancer)) {
        truth.protectedIds.add(balancer.id());
        truth.holders.put(balancer.id(), uid);
      } else if (!balancer.texts("tags").contains("occm_protected")
          || balancer.texts("tags").contains("occm_service_" + uid)) {
        truth.protectedIds.remove(balancer.id());
      }
    }
  }

  private boolean isSpareTwin(Item balancer) {
    return before.cloud().floatingIpOn(balancer).isEmpty()
        && before.ownerOf(balancer).stream()
            .flatMap(
                owner ->
                    before.balancersOf(owner).stream().filter(other -> before.owns(owner, other)))
            .anyMatch(other -> !other.equals(balancer) && !other.isDeleting());
  }
}
