package occm.octavia.faults.check;

import static occm.octavia.faults.check.Violation.Rule.TOUCH_ONLY_OURS;
import static occm.octavia.faults.check.Violation.require;

import java.util.Set;
import java.util.function.Predicate;
import occm.octavia.faults.check.GroundTruth.Creator;

/** Checks that one write changes only what the writing cluster made. */
public record OwnershipCheck(Creator writer, Facts before, CloudState after) {

  public void check() {
    var truth = before.truth();
    var old = before.cloud().resources();
    var now = after.resources();
    for (var item : old.values()) {
      var later = now.get(item.id());
      if (truth.creatorOf(item.id()) == writer) {
        if (later != null) {
          checkOthersGroupsStay(item, later);
        }
      } else if (later == null) {
        require(isDeletedWithItsLoadBalancer(item), TOUCH_ONLY_OURS, "%s deleted %s", writer, item);
      } else if (!item.equals(later)) {
        var changes = item.changesTo(later);
        changes.removeAll(mayChange(item, later));
        require(changes.isEmpty(), TOUCH_ONLY_OURS, "%s changed %s of %s", writer, changes, item);
      }
    }
    for (var balancer : after.balancers()) {
      if (old.containsKey(balancer.id()) && truth.creatorOf(balancer.id()) != writer) {
        boolean grew =
            balancer.notDeleting("listeners").stream()
                .anyMatch(listener -> !old.containsKey(listener.id()));
        require(
            !grew || mayJoin(balancer),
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
              || truth.creatorOf(ip.text("port_id")) == writer
              || (writer == Creator.HOME
                  && truth.creatorOf(ip.text("port_id")) == Creator.USER_PROVIDED),
          TOUCH_ONLY_OURS,
          "%s took %s from another's port",
          writer,
          ip);
    }
    for (var route : before.cloud().routes()) {
      require(
          route.startsWith(Setup.POD_RANGES) || after.routes().contains(route),
          TOUCH_ONLY_OURS,
          "%s deleted the route %s",
          writer,
          route);
    }
  }

  private boolean mayJoin(Item balancer) {
    return writer == Creator.HOME && before.truth().joinable.contains(balancer.id());
  }

  private void checkOthersGroupsStay(Item port, Item later) {
    for (var group : port.texts("security_groups")) {
      require(
          before.truth().creatorOf(group) == writer
              || later.texts("security_groups").contains(group),
          TOUCH_ONLY_OURS,
          "%s took another's group off %s",
          writer,
          port);
    }
  }

  private Set<String> mayChange(Item item, Item later) {
    if (before.truth().creatorOf(item.id()) == Creator.USER_PROVIDED && writer == Creator.HOME) {
      Predicate<String> isUsers = tag -> !tag.matches("occm_(namespace|invites)_.*");
      boolean keepsTags =
          later.texts("tags").stream()
              .filter(isUsers)
              .toList()
              .equals(item.texts("tags").stream().filter(isUsers).toList());
      return Set.of(
          "port_id", "fixed_ip_address", "router_id", "port_details", keepsTags ? "tags" : "");
    }
    // The intruder's own security group goes on the Nodes, as any Service's does.
    if (writer == Creator.INTRUDER
        && before.truth().isOurs(item)
        && item.text("device_owner").startsWith("compute:")) {
      checkOthersGroupsStay(item, later);
      return Set.of("security_groups");
    }
    // A guest adds and removes its own tag, and never the owner's.
    Predicate<String> owners =
        tag -> !tag.startsWith("kube_service_") || tag.equals(item.text("name"));
    boolean onlyGuestTags =
        item.texts("tags").stream()
            .filter(owners)
            .toList()
            .equals(later.texts("tags").stream().filter(owners).toList());
    return mayJoin(item) && onlyGuestTags ? Set.of("tags") : Set.of();
  }

  /** A listener added by hand cannot outlive a load balancer that its owner gives up. */
  private boolean isDeletedWithItsLoadBalancer(Item child) {
    return before.truth().creatorOf(child.id()) == Creator.USER
        && before.cloud().balancers().stream()
            .filter(balancer -> balancer.items("listeners").contains(child))
            .anyMatch(
                balancer ->
                    before.truth().creatorOf(balancer.id()) == writer
                        && before
                            .ownerOf(balancer)
                            .filter(owner -> DeletionCheck.needs(before, owner, balancer))
                            .isEmpty());
  }
}
