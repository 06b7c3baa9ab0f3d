package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.octavia.model.Action;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.FloatingIpAction;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.StateAnnotation;
import occm.openstack.octavia.LoadBalancer;
import org.jspecify.annotations.Nullable;

/** Plans a load balancer that does not exist yet, or no longer does. */
record CreationPlanner(PlanInput input, Placement placement, Draft draft) {
  void planMissing() {
    var saved = input.saved();
    var id = input.spec().target().loadBalancerId();
    if (input.claims().foreign().isEmpty() && !input.mayChangeAddress()) {
      if (saved.isPublished()) {
        // Installers delete load balancers when they tear a cluster down, so a rebuild must wait.
        boolean rebuildable = canHaveOldAddress();
        if (!rebuildable || !input.history().missingForLong()) {
          var address = input.publishedAddress().orElse(saved.published().getFirst().hostname());
          draft.errors.add(Problems.missing(address, id.isEmpty() ? address : id, rebuildable));
        }
      } else if (!id.isEmpty() && saved.text(StateAnnotation.ADDRESS).isEmpty()) {
        // The controller writes the ID only together with the address, so a user typed this one.
        draft.errors.add(Problems.unknownId(id));
      }
    }
    if (isPossible()) {
      var oldVip = saved.signed(StateAnnotation.MOVING_FROM).orElse("");
      if (!oldVip.isEmpty() || (saved.isPublished() && input.mayChangeAddress())) {
        draft.annotations.put(StateAnnotation.MOVING_FROM, saved.sign(oldVip));
      }
      create(oldVip);
    }
  }

  /** Adds the reasons why a new load balancer must wait. */
  boolean isPossible() {
    var vip = input.vip();
    for (var foreign : input.claims().foreign()) {
      draft.errors.add(Problems.namesake("Load balancer " + foreign.id(), foreign.id()));
    }
    input.spec().members().noneEligible().ifPresent(draft.errors::add);
    if (vip.internalRespelt()) {
      draft.errors.add(Problems.respeltInternal());
    }
    // Octavia would answer a taken address with a bare 500.
    var ranges = placement.vipRanges();
    requestedVip()
        .filter(address -> !ranges.isEmpty() && !placement.canHaveVip(address))
        .ifPresent(address -> draft.errors.add(Problems.vipUnavailable(address, ranges)));
    new SpecValidator(input).whyNotOpen().ifPresent(draft.errors::add);
    return draft.errors.isEmpty();
  }

  /** The VIP gets the old one's address if that is free. */
  void create(String oldVip) {
    var onUsersPort = input.observed().floatingIps().stream().filter(input::isOnUsersPort).toList();
    if (input.vip().internal()) {
      onUsersPort.forEach(ip -> draft.add(new FloatingIpAction.Detach(ip)));
    }
    // Booting is slow, so it starts first, unless an existing group may admit more than it should.
    boolean groupFirst = !input.observed().groups().isEmpty();
    if (groupFirst) {
      openSecurityGroup();
    }
    var address = requestedVip().or(() -> formerVip(oldVip)).orElse("");
    var listeners = input.spec().listeners();
    int included = listenersInFirstCall(address);
    var loadBalancer = draft.addAfterAll(creation(address, listeners.subList(0, included)));
    if (!groupFirst) {
      openSecurityGroup();
    }
    var pools = new PoolPlanner(input, placement, draft, loadBalancer);
    listeners.stream().skip(included).forEach(listener -> ListenerPlanner.create(pools, listener));
    if (input.vip().wantsFloatingIp() && onUsersPort.isEmpty()) {
      new FloatingIpPlanner(input, placement, draft).obtain(loadBalancer, oldVip);
    }
  }

  /** The others follow in calls of their own. */
  private int listenersInFirstCall(String address) {
    // If Octavia refuses a child, it abandons the VIP's port, which would then hold a chosen
    // address. And until the default provider is known, nothing says what it refuses.
    boolean providerUnknown = input.provider().isEmpty() && input.spec().flavorId().isEmpty();
    if (input.settings().serial() || !address.isEmpty() || providerUnknown) {
      return 0;
    }
    var bodies = new ArrayList<Object>();
    for (var listener : input.spec().listeners()) {
      bodies.add(withChildren(listener));
      if (!BodySize.fits(bodies)) {
        return bodies.size() - 1;
      }
    }
    return bodies.size();
  }

  private void openSecurityGroup() {
    if (placement.isMemberSubnetKnown()) {
      new SecurityGroupPlanner(input, placement, draft).open();
    }
  }

  private Action creation(String address, List<ListenerSpec> listeners) {
    var spec = input.spec();
    var vip = input.vip();
    var fields =
        new FieldTable<LoadBalancer>()
            .fixed("name", input.names().loadBalancer())
            .fixed("description", input.names().description())
            .fixed("tags", new TagEditor(input).ofNewLoadBalancer())
            .fixed("provider", spec.provider())
            .fixed("vip_port_id", vip.portId())
            .fixed("vip_subnet_id", placement.vipSubnetId())
            .fixed("vip_network_id", vip.portId().isEmpty() ? vip.networkId() : "")
            .fixed("vip_address", address)
            .fixed("flavor_id", input.can(Feature.FLAVORS) ? spec.flavorId() : "")
            .fixed("availability_zone", input.can(Feature.ZONES) ? spec.zone() : "")
            .fixed("listeners", listeners.stream().map(this::withChildren).toList());
    var label = new StringBuilder(input.names().loadBalancer());
    label.append(address.isEmpty() ? "" : " at " + address);
    for (var listener : listeners) {
      int members = listener.pool().memberPort() == 0 ? 0 : placement.members().all().size();
      label.append(
          ", listener %s %d with %d members"
              .formatted(listener.protocol(), listener.port(), members));
    }
    return new OctaviaAction.CreateLoadBalancer(fields.body(), label.toString());
  }

  private Map<String, @Nullable Object> withChildren(ListenerSpec listener) {
    var fields = new Fields(input);
    var spec = listener.pool();
    var members =
        MemberSpec.all(input, placement, spec.memberPort(), fields.monitorPort(spec), List.of());
    var pool = fields.pool(spec).fixed("members", members.stream().map(MemberSpec::body).toList());
    spec.monitor()
        .ifPresent(
            monitor -> pool.fixed("healthmonitor", fields.monitor(monitor, Set.of()).body()));
    return fields.listener(listener).fixed("default_pool", pool.body()).body();
  }

  /** Without a floating IP, {@code spec.loadBalancerIP} is the VIP. */
  private Optional<String> requestedVip() {
    return input.vip().requested().filter(_ -> !input.vip().wantsFloatingIp());
  }

  private Optional<String> formerVip(String oldVip) {
    return Stream.concat(Stream.of(oldVip), input.publishedAddress().stream())
        .filter(old -> input.vip().portId().isEmpty() && placement.canHaveVip(old))
        .findFirst();
  }

  private boolean canHaveOldAddress() {
    var vip = input.vip();
    var old = input.publishedAddress().orElse("");
    if (!vip.requested().orElse(old).equals(old)) {
      return false;
    }
    var floating = input.observed().floatingIpAt(old);
    if (floating.isPresent()) {
      return vip.wantsFloatingIp()
          && input.isUnused(floating.get())
          && (vip.requested().isPresent() || input.ownership().owns(floating.get(), ""));
    }
    // A guest publishes its host's address, and must not take it. An internal Service is no guest.
    var id = input.spec().target().loadBalancerId();
    boolean shared =
        !id.isEmpty() && input.request().peers().anyMatch(peer -> peer.loadBalancerId().equals(id));
    return placement.canHaveVip(old)
        && placement.floating().isEmpty()
        && (vip.internal() || !shared);
  }
}
