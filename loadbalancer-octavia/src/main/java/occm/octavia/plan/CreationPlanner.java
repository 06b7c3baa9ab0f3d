package occm.octavia.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.Vip;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.DeleteVipPort;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.Move;
import occm.octavia.ownership.FloatingIpClaim;
import occm.octavia.plan.check.GroupValidator;
import occm.octavia.plan.check.SharingValidator;
import occm.octavia.plan.draft.BodySize;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.FieldTable;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.RebuildAdvice;
import occm.octavia.plan.draft.Replacement;
import occm.octavia.plan.draft.TagEditor;
import occm.octavia.plan.floatingip.FloatingIpPlanner;
import occm.octavia.plan.listener.ListenerFields;
import occm.octavia.plan.listener.ListenerPlanner;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.pool.MemberChooser;
import occm.octavia.plan.pool.MemberSpec;
import occm.octavia.plan.pool.PoolFields;
import occm.octavia.plan.pool.PoolPlanner;
import occm.octavia.plan.securitygroup.SecurityGroupPlanner;
import occm.openstack.octavia.LoadBalancer;
import org.jspecify.annotations.Nullable;

/** Plans a load balancer that does not exist yet, or no longer does. */
public record CreationPlanner(PlanInput input, Placement placement, Draft draft) {
  /** Starts a status message, which shows after a restart that Octavia served the Service. */
  public static final String SERVED_BEFORE = "The Octavia load balancer that served ";

  void planMissing() {
    var saved = input.saved();
    var id = input.spec().target().loadBalancerId();
    if (input.claims().foreign().isEmpty() && !input.mayChangeAddress()) {
      if (input.status().isPublished()) {
        // Installers delete load balancers when they tear a cluster down, so a rebuild must wait.
        boolean rebuildable = canHaveOldAddress();
        if (!rebuildable || !input.history().missingForLong()) {
          var address =
              input.publishedAddress().orElse(input.status().published().getFirst().hostname());
          draft.errors.add(missing(address, id.isEmpty() ? address : id, rebuildable));
        }
      } else if (!id.isEmpty() && input.group().isEmpty() && saved.address().isEmpty()) {
        // The controller writes the ID only together with the address, so a user typed this one.
        draft.errors.add(unknownId(id));
      }
    }
    if (isPossible() && !new GroupHostPlanner(input, draft).awaitsLoadBalancer()) {
      var move = saved.move().orElse(new Move.From(List.of()));
      if (saved.move().isPresent() || (input.status().isPublished() && input.mayChangeAddress())) {
        draft.save(saved.toBegin(move));
      }
      create(move.oldVips());
    }
  }

  /** Adds an error for each reason why the load balancer cannot be created yet. */
  boolean isPossible() {
    var vip = input.vip();
    for (var foreign : input.claims().foreign()) {
      draft.errors.add(SharingValidator.namesake(foreign.loadBalancer()));
    }
    for (var former : input.claims().withNamesakesIn(input.group())) {
      var listener = "Listener " + former.namesakeListeners().getFirst().id();
      draft.errors.add(SharingValidator.namesake(listener, former.id()));
    }
    input.members().noneEligible().ifPresent(draft.errors::add);
    input
        .group()
        .filter(_ -> input.ownGroup().isEmpty())
        .map(GroupValidator::groupWithoutLoadBalancer)
        .ifPresent(draft.errors::add);
    if (vip.internalRespelt()) {
      draft.errors.add(respeltInternal());
    }
    // Octavia would answer a taken address with a bare 500.
    var ranges = placement.vipRanges();
    input.spec().vips().stream()
        .flatMap(one -> requested(one).stream())
        .filter(address -> !ranges.isEmpty() && !placement.canHaveVip(address))
        .forEach(address -> draft.errors.add(vipUnavailable(address, ranges)));
    placement.whyNotOpen(input).ifPresent(draft.errors::add);
    return draft.errors.isEmpty();
  }

  /** Each new VIP reuses the old VIP's address if the address is free. */
  void create(List<String> oldVips) {
    var onUsersPort = input.floatingIps().onPort(input.vip().portId());
    for (var floating : onUsersPort) {
      if (input.vip().internal() && floating.mayUse()) {
        draft.add(new FloatingIpAction.Detach(floating.ip()));
      }
    }
    // Booting is slow, so the load balancer goes first, unless an existing security group may admit
    // too much, or another Service must see the group on the Nodes before opening the same ports.
    boolean groupFirst = !input.observed().groups().isEmpty() || draft.sharesNodePorts;
    if (groupFirst) {
      openSecurityGroup();
    }
    var addresses =
        input.spec().vips().stream()
            .map(vip -> requested(vip).or(() -> formerAddress(vip, oldVips)).orElse(""))
            .toList();
    if (Step.any(draft.steps, DeleteVipPort.class)) {
      // Recording the create overwrites the saved port IDs, so delete those ports first.
      return;
    }
    var loadBalancer =
        build(addresses, draft.steps, groupFirst ? () -> {} : this::openSecurityGroup);
    if (input.vip().wantsFloatingIp() && onUsersPort.isEmpty()) {
      new FloatingIpPlanner(input, placement, draft).obtain(loadBalancer, oldVips);
    }
  }

  /** A successor gets a VIP of its own, and no floating IP yet. */
  Ref createSuccessor() {
    return build(List.of(""), List.of(), () -> {});
  }

  private Ref build(List<String> addresses, List<Step> after, Runnable whileItBoots) {
    var listeners = input.listeners();
    // Without members, far more listeners fit in the call; each then needs one write, not four.
    boolean withMembers =
        listenersInFirstCall(addresses, true) == listenersInFirstCall(addresses, false);
    int included = listenersInFirstCall(addresses, withMembers);
    var loadBalancer =
        draft.addAfter(after, creation(addresses, listeners.subList(0, included), withMembers));
    whileItBoots.run();
    var pools = new PoolPlanner(input, placement, draft, loadBalancer);
    listeners.stream().skip(included).forEach(listener -> ListenerPlanner.create(pools, listener));
    return loadBalancer;
  }

  /** The remaining listeners are created in separate calls. */
  private int listenersInFirstCall(List<String> addresses, boolean withMembers) {
    // If Octavia refuses a child, it abandons the VIP's port, which would then hold a chosen
    // address. And until the default provider is known, nothing says what the provider refuses.
    boolean providerUnknown =
        input.provider().isEmpty()
            && (input.spec().offer().flavorId().isEmpty()
                || !input.spec().restrictedListeners().isEmpty());
    if (input.settings().serial()
        || !addresses.stream().allMatch(String::isEmpty)
        || providerUnknown) {
      return 0;
    }
    var bodies = new ArrayList<Object>();
    for (var listener : input.listeners()) {
      bodies.add(withChildren(listener, withMembers));
      // Octavia answers 500 if a pool in this call has TLS and leaves the ciphers to the default.
      if (!BodySize.fits(bodies) || listener.handling().backendTls()) {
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

  private Action creation(
      List<String> addresses, List<ListenerSpec> listeners, boolean withMembers) {
    var spec = input.spec();
    var vip = input.vip();
    var fields =
        new FieldTable<LoadBalancer>()
            .fixed("name", input.names().loadBalancer())
            .fixed("description", input.names().description())
            .fixed("tags", new TagEditor(input).ofNewLoadBalancer())
            .fixed("provider", spec.provider())
            .fixed("vip_port_id", vip.portId())
            .fixed("vip_subnet_id", placement.vipSubnetIds().getFirst())
            .fixed("vip_network_id", vip.portId().isEmpty() ? vip.networkId() : "")
            .fixed("vip_address", addresses.getFirst())
            .fixed("additional_vips", additionalVips(addresses))
            .fixed("flavor_id", input.flavorId())
            .fixed("availability_zone", input.zone())
            .fixed(
                "listeners", listeners.stream().map(one -> withChildren(one, withMembers)).toList())
            .disabledIf(new Replacement(input).wasDisabled());
    var label = new StringBuilder(input.names().loadBalancer());
    var chosen = addresses.stream().filter(address -> !address.isEmpty()).toList();
    label
        .append(spec.isDualStack() ? ", dual-stack" : "")
        .append(chosen.isEmpty() ? "" : " at " + String.join(" and ", chosen));
    for (var listener : listeners) {
      int members = !withMembers ? 0 : new MemberChooser(input, placement, listener).count();
      label.append(
          ", listener %s %d with %d members"
              .formatted(listener.protocol(), listener.port(), members));
    }
    return new OctaviaAction.CreateLoadBalancer(
        fields.body(), label.toString(), vip.portId(), chosen);
  }

  private List<Map<String, @Nullable Object>> additionalVips(List<String> addresses) {
    return IntStream.range(1, placement.vipSubnetIds().size())
        .mapToObj(
            index ->
                new FieldTable<LoadBalancer.AdditionalVip>()
                    .fixed("subnet_id", placement.vipSubnetIds().get(index))
                    .fixed("ip_address", addresses.get(index))
                    .body())
        .toList();
  }

  private Map<String, @Nullable Object> withChildren(ListenerSpec listener, boolean withMembers) {
    var fields = new PoolFields(input);
    var spec = listener.pool();
    var members =
        withMembers
            ? new MemberChooser(input, placement, listener)
                .choose(fields.monitorPort(spec), List.of())
            : List.<MemberSpec>of();
    var pool =
        fields.pool(listener).fixed("members", members.stream().map(MemberSpec::body).toList());
    spec.monitor()
        .ifPresent(
            monitor -> pool.fixed("healthmonitor", fields.monitor(monitor, Set.of()).body()));
    return new ListenerFields(input, listener).table().fixed("default_pool", pool.body()).body();
  }

  /** Without a floating IP, {@code spec.loadBalancerIP} is the VIP. */
  private static Optional<String> requested(Vip vip) {
    return vip.requested().filter(_ -> !vip.wantsFloatingIp());
  }

  private Optional<String> formerAddress(Vip vip, List<String> oldVips) {
    var published =
        input.request().knownAddresses().stream().filter(_ -> input.status().isPublished());
    return Stream.concat(oldVips.stream(), published)
        .filter(old -> Addresses.familyOf(old) == vip.family() && vip.portId().isEmpty())
        .filter(placement::canHaveVip)
        .findFirst();
  }

  private boolean canHaveOldAddress() {
    var vip = input.vip();
    var old = input.publishedAddress().orElse("");
    var second =
        input.request().knownAddresses().stream()
            .filter(
                address ->
                    input.spec().isDualStack() && Addresses.familyOf(address) == IpFamily.IPV6);
    if (!vip.requested().orElse(old).equals(old) || !second.allMatch(placement::canHaveVip)) {
      return false;
    }
    var floating = input.floatingIps().at(old);
    if (floating.isPresent()) {
      var role = floating.get().role();
      return vip.wantsFloatingIp()
          && floating.get().isIdle()
          && (vip.requested().isPresent() || role == FloatingIpClaim.Role.OWN);
    }
    // A guest must not take its host's address. An internal Service is never a guest.
    boolean shared = input.peers().anyMatch(peer -> peer.status().holds(old));
    return placement.canHaveVip(old)
        && placement.floating().isEmpty()
        && (vip.internal() || !shared);
  }

  private static Problem unknownId(String id) {
    return new Problem(
        Reason.LOAD_BALANCER_NOT_FOUND,
        "loadbalancer.openstack.org/load-balancer-id is \"%s\", but the project has no such load balancer."
            .formatted(id),
        "Correct the annotation, or remove it to get a load balancer of the Service's own.");
  }

  private static Problem missing(String address, String token, boolean rebuildable) {
    return new Problem(
        Reason.LOAD_BALANCER_MISSING,
        SERVED_BEFORE + address + " has been deleted.",
        (rebuildable
                ? "It is rebuilt on that address after two drift checks. To rebuild it now"
                : "That address cannot be had again, or the load balancer was another Service's. To get a new one")
            + ", annotate the Service with "
            + RebuildAdvice.RECREATE
            + ": "
            + token
            + ".");
  }

  private static Problem vipUnavailable(String address, List<Cidr> ranges) {
    return new Problem(
        Reason.INVALID_SETTING,
        "spec.loadBalancerIP is \"%s\", which the VIP cannot have.".formatted(address),
        "It must be a free address in %s%s."
            .formatted(
                ranges.stream().map(Cidr::toString).collect(joining(" or ")),
                Addresses.familyOf(address) == IpFamily.IPV6
                    ? ", and the subnet must not use SLAAC"
                    : ""));
  }

  private static Problem respeltInternal() {
    return new Problem(
        Reason.INVALID_SETTING,
        "service.beta.kubernetes.io/openstack-internal-load-balancer is not exactly \"true\", and upstream's controller would give this Service a public address.",
        "Write \"true\".");
  }
}
