package occm.sim.octavia;

import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import occm.sim.model.Addresses;
import occm.sim.neutron.Neutron;

/**
 * Follows a new connection from a load balancer's address to each member that could get it.
 *
 * @param answers whether anything answers on a server's or a pod's address and port
 */
record Connections(Store store, Neutron neutron, BiPredicate<String, Integer> answers) {
  /**
   * For each member that takes connections, whether one arrives. An empty source is any allowed
   * one.
   */
  List<Boolean> arrivals(String source, String transport, String address, int port) {
    var front = new Forwarding.Target(Addresses.canonical(address), port);
    var all = new ArrayList<Boolean>();
    for (var listener : store.all(Kind.LISTENER)) {
      if (number(listener.fields, "protocol_port") == port
          && Listeners.transport(listener.fields).equals(transport)) {
        for (var forwarding : Forwardings.of(listener, neutron)) {
          if (forwarding.front().equals(front) && (source.isEmpty() || forwarding.allows(source))) {
            Forwardings.members(listener, front.address())
                .filter(this::isUp)
                .forEach(
                    member ->
                        all.add(
                            arrives(
                                source,
                                member,
                                transport,
                                number(member.fields, "protocol_port"))));
          }
        }
      }
    }
    return all;
  }

  /** As the monitor sees the member, once it has had time to. */
  private boolean isUp(Resource member) {
    var monitor = member.parent().monitor().filter(one -> one.everActive && one.isUp());
    if (monitor.isEmpty()) {
      return true;
    }
    var address = member.get("address");
    // No answer is the healthy answer to a UDP probe.
    boolean blind = monitor.get().get("type").equals("UDP-CONNECT");
    if (member.isOvn()) {
      // OVN probes a port that it has a mapping for, and no security group stops the probe.
      return neutron.fabric().isOnAPort(address)
          && !store.probes.lacksMapping(member)
          && (blind || answers.test(address, number(member.fields, "protocol_port")));
    }
    return blind || arrives("", member, "TCP", store.probes.portOf(member));
  }

  private boolean arrives(String client, Resource member, String transport, int port) {
    var fabric = neutron.fabric();
    var address = member.get("address");
    if (fabric.isOfAServerThatHasGone(address)) {
      // A server that has gone loses connections whatever the network does.
      return answers.test(address, port);
    }
    var from = leavesFrom(member);
    return from.flatMap(subnet -> fabric.deliver(subnet, address))
            .filter(
                found ->
                    fabric.admits(
                        found,
                        member.isOvn() ? client : addressOn(from.orElseThrow()),
                        transport,
                        address,
                        port))
            .isPresent()
        && answers.test(address, port);
  }

  /** An amphora has a link to the subnet of each VIP and member, and a gateway on the VIP's. */
  private Optional<String> leavesFrom(Resource member) {
    var balancer = member.balancer();
    var address = member.get("address");
    var ofVips =
        Stream.concat(
                Stream.of(balancer.get("vip_subnet_id")),
                items(balancer.fields, "additional_vips").stream()
                    .map(vip -> text(vip, "subnet_id")))
            .toList();
    var linked =
        balancer
            .tree()
            .filter(one -> one.kind == Kind.MEMBER && !one.isOvn())
            .map(one -> one.get("subnet_id"))
            .filter(id -> !id.isEmpty())
            .distinct();
    return Stream.concat(
            linked.filter(id -> Addresses.contains(neutron.fabric().rangeOf(id), address)),
            ofVips.stream()
                .filter(
                    id ->
                        Addresses.version(neutron.fabric().rangeOf(id))
                            == Addresses.version(address)))
        .findFirst();
  }

  /** An amphora's own address is any of its subnet's, so the last one stands for it. */
  private String addressOn(String subnetId) {
    return Addresses.parse(neutron.fabric().rangeOf(subnetId))
        .toPrefixBlock()
        .getUpper()
        .withoutPrefixLength()
        .toCanonicalString();
  }
}
