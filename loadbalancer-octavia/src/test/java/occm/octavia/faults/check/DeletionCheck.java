package occm.octavia.faults.check;

import static occm.octavia.faults.check.Violation.Rule.DESTROY_NOTHING_UNASKED;
import static occm.octavia.faults.check.Violation.require;

import java.util.Map;

/**
 * Checks that one write deletes nothing that serves a Service, unless its user asked.
 *
 * @param cacheIsCurrent whether the writer's cache of Nodes and Services is current
 */
public record DeletionCheck(Facts before, CloudState after, boolean cacheIsCurrent) {

  public void check() {
    var now = after.resources();
    for (var desired : before.wanted()) {
      for (var balancer : before.balancersOf(desired)) {
        if (!balancer.isDeleting()
            && needs(before, desired, balancer)
            && !isRebuiltByAll(desired, balancer, now)) {
          checkStays(desired, balancer, now);
        } else if (!balancer.isDeleting()
            && desired.annotation("recreate").equals(balancer.id())
            && !now.containsKey(balancer.id())) {
          require(
              before.servingOf(desired).isEmpty()
                  || before.isToShare(desired)
                  || before.cloud().balancers().stream()
                      .noneMatch(
                          other ->
                              !other.isDeleting()
                                  && desired.isDescribedBy(other)
                                  && !before.truth().isOurs(other)),
              DESTROY_NOTHING_UNASKED,
              "%s was deleted, though a namesake blocks its rebuild",
              balancer);
          require(
              before.servingOf(desired).filter(balancer::equals).isEmpty()
                  || before.isToShare(desired)
                  || !(before.isSureToBeRefused(desired)
                      || before.asksForUnknown(desired)
                      || before.lacksSecondVip(desired)),
              DESTROY_NOTHING_UNASKED,
              "%s was deleted for a rebuild that is sure to be refused",
              balancer);
        }
      }
    }
    for (var ip : before.cloud().floatingIps()) {
      if (!now.containsKey(ip.id())) {
        require(
            before
                .ownerOf(ip)
                .filter(owner -> owner.annotation("keep-floatingip").equals("true"))
                .isEmpty(),
            DESTROY_NOTHING_UNASKED,
            "%s was to be kept",
            ip);
        for (var desired : before.wanted()) {
          require(
              !cacheIsCurrent || !desired.requestedAddress().equals(ip.text("floating_ip_address")),
              DESTROY_NOTHING_UNASKED,
              "%s, which %s asks for, was deleted",
              ip,
              desired.name());
          require(
              !before.addressOf(desired).equals(ip.text("floating_ip_address"))
                  || before.truth().moving.contains(desired.uid())
                  || hasReachedItsPin(desired, ip)
                  || before.ownerOf(ip).filter(DesiredService::isInternal).isPresent()
                  || (before.servingOf(desired).isEmpty() && !before.owns(desired, ip)),
              DESTROY_NOTHING_UNASKED,
              "%s, the address of %s, was deleted",
              ip,
              desired.name());
        }
      }
    }
    before.recordWhatIsKept();
  }

  /** Whether it serves the Service, whose user has asked neither for a move nor for a rebuild. */
  static boolean needs(Facts facts, DesiredService desired, Item balancer) {
    boolean serves =
        facts.cloud().hasAddress(balancer, facts.addressOf(desired))
            || (facts.owns(desired, balancer)
                && facts.cloud().floatingIpOn(balancer).isPresent()
                && !isBoundForAnother(facts, desired, balancer));
    return desired.isWanted()
        && serves
        && !facts.truth().moving.contains(desired.uid())
        && !(facts.owns(desired, balancer) && desired.annotation("recreate").equals(balancer.id()));
  }

  /** No client has the address, and the user has named a group that this one cannot become. */
  private static boolean isBoundForAnother(Facts facts, DesiredService desired, Item balancer) {
    var tags = balancer.texts("tags");
    return facts.addressOf(desired).isEmpty()
        && !desired.group().isEmpty()
        && !tags.contains(desired.groupTag())
        && (tags.stream().anyMatch(tag -> tag.startsWith("occm_group_"))
            || facts.cloud().balancers().stream()
                .anyMatch(other -> other.texts("tags").contains(desired.groupTag())));
  }

  /** Whether the load balancer's only Service names another floating IP, which is free. */
  private boolean mayMove(Item balancer) {
    return before
        .ownerOf(balancer)
        .filter(owner -> !owner.hasConflict() && before.otherUsers(owner, balancer) == 0)
        .flatMap(owner -> before.cloud().floatingIpAt(owner.annotation(DesiredService.FLOATING_IP)))
        .filter(ip -> ip.text("port_id").isEmpty())
        .isPresent();
  }

  /** Whether the load balancer has gone, after both a guest and its host asked for a rebuild. */
  private boolean isRebuiltByAll(DesiredService guest, Item balancer, Map<String, Item> now) {
    return !now.containsKey(balancer.id())
        && guest.annotation("recreate").equals(balancer.id())
        && before
            .ownerOf(balancer)
            .filter(host -> host.annotation("recreate").equals(balancer.id()))
            .isPresent();
  }

  /**
   * Whether a guest asked for the rebuild, and its address has gone to a load balancer with all its
   * listeners.
   */
  private boolean isOnSuccessor(DesiredService desired, Item old) {
    var address = before.cloud().addressOf(old);
    var ports =
        before.listenersOf(desired, old).stream()
            .flatMap(listener -> desired.portAt(listener).stream())
            .toList();
    return desired.annotation("recreate").equals(old.id())
        && after.balancers().stream()
            .filter(next -> after.hasAddress(next, address))
            .anyMatch(
                next ->
                    before.listenersOf(desired, next).stream()
                        .flatMap(listener -> desired.portAt(listener).stream())
                        .toList()
                        .containsAll(ports));
  }

  private boolean hasReachedItsPin(DesiredService desired, Item old) {
    return before.balancersOf(desired).stream()
        .flatMap(balancer -> before.cloud().floatingIpOn(balancer).stream())
        .anyMatch(
            ip ->
                !ip.equals(old)
                    && before.truth().wasPinned(desired.uid(), ip.text("floating_ip_address")));
  }

  private void checkStays(DesiredService desired, Item balancer, Map<String, Item> now) {
    require(
        now.containsKey(balancer.id()),
        DESTROY_NOTHING_UNASKED,
        "%s, which serves %s, was deleted",
        balancer,
        desired.name());
    require(
        after.addressOf(balancer).equals(before.cloud().addressOf(balancer))
            || before.cloud().floatingIpOn(balancer).isEmpty()
            || mayMove(balancer)
            || isOnSuccessor(desired, balancer)
            || before
                .ownerOf(balancer)
                .filter(owner -> owner.isInternal() && !owner.isInternalMisspelt())
                .isPresent(),
        DESTROY_NOTHING_UNASKED,
        "%s, which serves %s, lost its floating IP",
        balancer,
        desired.name());
    for (var listener : before.listenersOf(desired, balancer)) {
      require(
          !desired.hasConflict()
              || (now.containsKey(listener.id())
                  && listener.changesTo(now.get(listener.id())).isEmpty()),
          DESTROY_NOTHING_UNASKED,
          "%s was changed, though the settings of %s conflict",
          listener,
          desired.name());
      desired
          .portAt(listener)
          .ifPresent(port -> checkPortStays(desired, balancer, listener, port, now));
    }
  }

  private void checkPortStays(
      DesiredService desired,
      Item balancer,
      Item listener,
      DesiredPort port,
      Map<String, Item> now) {
    if (!now.containsKey(listener.id())) {
      require(
          desired.portServedBy(listener).isEmpty(),
          DESTROY_NOTHING_UNASKED,
          "%s, which %s wants, was deleted",
          listener,
          desired.name());
      require(
          !before.isSureToBeRefused(desired),
          DESTROY_NOTHING_UNASKED,
          "%s was deleted for a change that is sure to be refused",
          listener);
      return;
    }
    balancer
        .poolOf(listener)
        .ifPresent(
            pool -> {
              // A pool may be replaced, but only by switching the listener to one that is ready.
              var later = now.get(now.get(listener.id()).text("default_pool_id"));
              require(
                  later != null,
                  DESTROY_NOTHING_UNASKED,
                  "%s was deleted while it served %s",
                  pool,
                  desired.name());
              checkMembersStay(port, balancer, pool, later);
            });
  }

  private void checkMembersStay(DesiredPort port, Item balancer, Item pool, Item later) {
    if (!cacheIsCurrent) {
      return;
    }
    var lost = new DesiredMembers(before, port.desired(), balancer).mustStay(port, pool);
    later.notDeleting("members").stream().map(Item::endpoint).forEach(lost::remove);
    require(lost.isEmpty(), DESTROY_NOTHING_UNASKED, "%s were taken out of %s", lost, pool);
  }
}
