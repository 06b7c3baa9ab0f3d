package occm.octavia.faults.check;

import static occm.octavia.faults.check.Violation.Rule.TOUCH_ONLY_OURS;
import static occm.octavia.faults.check.Violation.require;

import java.util.Set;
import java.util.function.Predicate;
import occm.octavia.faults.check.Ledger.Maker;

/** Holds one write to the rule that a cluster changes only what it made. */
public record Trespass(Maker writer, Facts before, Picture after) {

  public void check() {
    var ledger = before.ledger();
    var old = before.cloud().resources();
    var now = after.resources();
    for (var item : old.values()) {
      var later = now.get(item.id());
      if (ledger.makerOf(item.id()) == writer) {
        if (later != null) {
          checkOthersGroupsStay(item, later);
        }
      } else if (later == null) {
        require(goesWithItsBalancer(item), TOUCH_ONLY_OURS, "%s deleted %s", writer, item);
      } else if (!item.equals(later)) {
        var changes = item.changesTo(later);
        changes.removeAll(mayChange(item, later));
        require(changes.isEmpty(), TOUCH_ONLY_OURS, "%s changed %s of %s", writer, changes, item);
      }
    }
    for (var balancer : after.balancers()) {
      if (old.containsKey(balancer.id()) && ledger.makerOf(balancer.id()) != writer) {
        boolean grew =
            balancer.staying("listeners").stream()
                .anyMatch(listener -> !old.containsKey(listener.id()));
        require(
            !grew || ledger.joinable.contains(balancer.id()),
            TOUCH_ONLY_OURS,
            "%s added a listener to %s",
            writer,
            balancer);
        require(
            before.cloud().floatingIpOn(balancer).isPresent()
                || after.floatingIpOn(balancer).isEmpty(),
            TOUCH_ONLY_OURS,
            "%s gave %s a floating IP",
            writer,
            balancer);
      }
    }
    for (var ip : before.cloud().floatingIps()) {
      var port = now.getOrDefault(ip.id(), new Item(ip.json().path("gone"))).text("port_id");
      require(
          ip.text("port_id").isEmpty()
              || ip.text("port_id").equals(port)
              || ledger.makerOf(ip.text("port_id")) == writer,
          TOUCH_ONLY_OURS,
          "%s took %s from another's port",
          writer,
          ip);
    }
    for (var route : before.cloud().routes()) {
      require(
          route.startsWith(Offer.POD_RANGES) || after.routes().contains(route),
          TOUCH_ONLY_OURS,
          "%s deleted the route %s",
          writer,
          route);
    }
  }

  private void checkOthersGroupsStay(Item port, Item later) {
    for (var group : port.texts("security_groups")) {
      require(
          before.ledger().makerOf(group) == writer
              || later.texts("security_groups").contains(group),
          TOUCH_ONLY_OURS,
          "%s took another's group off %s",
          writer,
          port);
    }
  }

  private Set<String> mayChange(Item item, Item later) {
    if (before.ledger().makerOf(item.id()) == Maker.LENT && writer == Maker.HOME) {
      return Set.of("port_id", "fixed_ip_address", "router_id", "port_details");
    }
    // A guest adds and removes its own tag, and never the owner's.
    Predicate<String> owners =
        tag -> !tag.startsWith("kube_service_") || tag.equals(item.text("name"));
    boolean onlyGuestTags =
        item.texts("tags").stream()
            .filter(owners)
            .toList()
            .equals(later.texts("tags").stream().filter(owners).toList());
    return before.ledger().joinable.contains(item.id()) && onlyGuestTags
        ? Set.of("tags")
        : Set.of();
  }

  /** A listener added by hand cannot outlive a load balancer that its owner gives up. */
  private boolean goesWithItsBalancer(Item child) {
    return before.ledger().makerOf(child.id()) == Maker.HAND
        && before.cloud().balancers().stream()
            .filter(balancer -> balancer.items("listeners").contains(child))
            .anyMatch(
                balancer ->
                    before.ledger().makerOf(balancer.id()) == writer
                        && before
                            .ownerOf(balancer)
                            .filter(owner -> Destruction.needs(before, owner, balancer))
                            .isEmpty());
  }
}
