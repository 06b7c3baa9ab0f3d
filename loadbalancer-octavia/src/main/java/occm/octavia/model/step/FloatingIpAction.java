package occm.octavia.model.step;

import java.util.List;
import occm.octavia.model.step.Action.Impact;
import occm.openstack.network.FloatingIp;

/** A write to a floating IP. The target is the VIP's port, or the empty ID for none. */
public sealed interface FloatingIpAction extends Action {
  /**
   * Makes a floating IP from the first choice that Neutron accepts.
   *
   * @param advice what to tell the user if Neutron accepts none; empty to keep Neutron's advice
   */
  record Allocate(
      Ref target,
      String networkId,
      List<Choice> choices,
      String description,
      List<String> tags,
      String advice)
      implements FloatingIpAction, Targeted {}

  /** Neutron chooses the subnet or the address if that field is empty. */
  record Choice(String subnetId, String address) {}

  record Attach(Ref target, FloatingIp ip) implements FloatingIpAction, Targeted {}

  /** Takes the floating IP from one of the owner's load balancers to another, in one write. */
  record Move(Ref target, FloatingIp ip) implements FloatingIpAction, Targeted {}

  /** Swaps the attached floating IP. If Neutron refuses the new one, the old is reattached. */
  record Replace(FloatingIp old, FloatingIp ip) implements FloatingIpAction {}

  record Detach(FloatingIp ip) implements FloatingIpAction {}

  record Retag(FloatingIp ip, List<String> tags) implements FloatingIpAction {}

  record Release(FloatingIp ip) implements FloatingIpAction {}

  @Override
  default Summary summary() {
    return switch (this) {
      case Allocate allocate -> {
        var address = allocate.choices().getFirst().address();
        var place = (address + " on network " + allocate.networkId()).strip();
        yield summary(Verb.CREATE, "create floating IP " + place, false);
      }
      case Attach(_, var ip) -> summary(Verb.UPDATE, "attach " + label(ip), false);
      case Move(_, var ip) ->
          summary(Verb.UPDATE, "move " + label(ip) + " to the new load balancer", false);
      case Replace(var old, var ip) ->
          summary(Verb.UPDATE, "replace " + label(old) + " with " + ip.floatingIpAddress(), true);
      case Detach(var ip) -> summary(Verb.UPDATE, "detach " + label(ip), true);
      case Retag(var ip, var tags) ->
          summary(
              Verb.UPDATE,
              "update " + label(ip) + ": " + new FieldChange("tags", ip.tags(), tags),
              false);
      case Release(var ip) -> summary(Verb.DELETE, "delete " + label(ip), ip.isAttached());
    };
  }

  private static Summary summary(Verb verb, String text, boolean changesAddress) {
    return new Summary(
        verb, "floating_ip", text, changesAddress ? Impact.CHANGES_ADDRESS : Impact.NONE);
  }

  private static String label(FloatingIp ip) {
    return "floating IP " + ip.floatingIpAddress();
  }
}
