package occm.sim.octavia;

import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.strings;
import static occm.sim.rest.Json.text;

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
    return store.all(Kind.LISTENER).stream()
        .filter(listener -> Listeners.transport(listener.fields).equals("TCP"))
        .flatMap(listener -> of(listener, neutron).stream())
        .toList();
  }

  static List<Forwarding> of(Resource listener, Neutron neutron) {
    var balancer = listener.balancer();
    if (!isServing(listener) || !isServing(balancer)) {
      return List.of();
    }
    var floating =
        neutron.floatingIps().stream()
            .filter(ip -> text(ip, "port_id").equals(balancer.get("vip_port_id")))
            .map(ip -> text(ip, "floating_ip_address"));
    var ranges = strings(listener.inEffect(), "allowed_cidrs");
    return Stream.concat(balancer.vipAddresses().stream(), floating)
        .map(
            address ->
                new Forwarding(
                    targetOf(address, listener),
                    ranges,
                    members(listener, address)
                        .map(one -> targetOf(one.get("address"), one))
                        .toList()))
        .toList();
  }

  private static Forwarding.Target targetOf(String address, Resource resource) {
    return new Forwarding.Target(address, number(resource.fields, "protocol_port"));
  }

  /** ovn translates addresses, and so reaches only the members of the front's family. */
  static Stream<Resource> members(Resource listener, String front) {
    var poolId = text(listener.inEffect(), "default_pool_id");
    return listener.balancer().children(Kind.POOL).stream()
        .filter(pool -> pool.id.equals(poolId) && isServing(pool))
        .flatMap(pool -> pool.children(Kind.MEMBER).stream())
        .filter(member -> isServing(member) && hasWeight(member))
        .filter(
            member ->
                !member.isOvn()
                    || Addresses.version(member.get("address")) == Addresses.version(front));
  }

  /** ovn ignores weights. */
  private static boolean hasWeight(Resource member) {
    return member.isOvn() || member.inEffect().path("weight").intValue(1) > 0;
  }

  private static boolean isServing(Resource resource) {
    return resource.everActive && resource.inEffect().path("admin_state_up").booleanValue(true);
  }
}
