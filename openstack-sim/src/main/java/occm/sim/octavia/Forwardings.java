package occm.sim.octavia;

import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.strings;
import static occm.sim.rest.Json.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import occm.sim.model.Addresses;
import occm.sim.neutron.Neutron;

/**
 * What the data plane does, which differs from what the API shows while a write is pending or has
 * failed.
 */
final class Forwardings {
  private Forwardings() {}

  /** One entry for the VIP, and one for each floating IP, of every serving TCP listener. */
  static List<Forwarding> of(Store store, Neutron neutron) {
    var forwardings = new ArrayList<Forwarding>();
    for (var listener : store.all(Kind.LISTENER)) {
      var balancer = listener.balancer();
      if (!isServing(listener)
          || !isServing(balancer)
          || !Listeners.transport(listener.fields).equals("TCP")) {
        continue;
      }
      // ovn translates addresses, and so reaches only the members of the same family.
      var members = members(listener);
      var floating =
          neutron.floatingIps().stream()
              .filter(ip -> text(ip, "port_id").equals(balancer.get("vip_port_id")))
              .map(ip -> text(ip, "floating_ip_address"));
      Stream.concat(balancer.vipAddresses().stream(), floating)
          .forEach(
              address ->
                  forwardings.add(
                      new Forwarding(
                          new Forwarding.Target(address, number(listener.fields, "protocol_port")),
                          strings(listener.inEffect(), "allowed_cidrs"),
                          members.stream()
                              .filter(
                                  member ->
                                      !balancer.isOvn()
                                          || Addresses.version(member.address())
                                              == Addresses.version(address))
                              .toList())));
    }
    return forwardings;
  }

  private static List<Forwarding.Target> members(Resource listener) {
    var poolId = text(listener.inEffect(), "default_pool_id");
    return listener.balancer().children(Kind.POOL).stream()
        .filter(pool -> pool.id.equals(poolId) && isServing(pool))
        .flatMap(pool -> pool.children(Kind.MEMBER).stream())
        .filter(member -> isServing(member) && hasWeight(member))
        .map(
            member ->
                new Forwarding.Target(
                    member.get("address"), number(member.fields, "protocol_port")))
        .toList();
  }

  /** ovn ignores weights. */
  private static boolean hasWeight(Resource member) {
    return member.isOvn() || member.inEffect().path("weight").intValue(1) > 0;
  }

  private static boolean isServing(Resource resource) {
    return resource.everActive && resource.inEffect().path("admin_state_up").booleanValue(true);
  }
}
