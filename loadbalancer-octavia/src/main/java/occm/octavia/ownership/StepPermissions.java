package occm.octavia.ownership;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.CertificateAction;
import occm.octavia.model.step.DeleteVipPort;
import occm.octavia.model.step.FieldChange;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.octavia.model.stored.StoredCertificate;
import occm.octavia.model.stored.Tags;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.Port;
import occm.openstack.octavia.Octavia.Kind;

/**
 * Checks every step of a plan against the owner's claims, whichever setting or hint led to the
 * step. No switch here has a default, so a new action does not compile until it has a rule.
 */
public record StepPermissions(Ownership ownership, Claims claims, FloatingIpOwnership floatingIps) {
  /** Empty if the owner may run all the steps. */
  public List<Problem> refusals(List<Step> steps) {
    return steps.stream()
        .flatMap(step -> refusalOf(step.action(), steps).stream())
        .distinct()
        .toList();
  }

  private Optional<Problem> refusalOf(Action action, List<Step> steps) {
    return switch (action) {
      case OctaviaAction.CreateLoadBalancer create -> refusalOf(create);
      case OctaviaAction.Write write -> forbiddenUnless(allows(write, steps), action);
      case FloatingIpAction.Allocate allocate ->
          forbiddenUnless(isOwnPort(allocate.target()), action)
              .or(() -> refusalOfAddress(allocate.choices().getFirst().address()));
      case FloatingIpAction write -> forbiddenUnless(allows(write), action);
      case SecurityGroupAction write -> forbiddenUnless(allows(write), action);
      case CertificateAction.Store store ->
          forbiddenUnless(
              store.name().startsWith(StoredCertificate.prefixOf(ownership.request().names())),
              action);
      case CertificateAction.Delete(var stored) ->
          forbiddenUnless(
              stored.clusterId().equals(ownership.request().names().clusterId())
                  && stored.ownerUid().equals(ownership.request().owner().uid()),
              action);
      case DeleteVipPort(var id) ->
          forbiddenUnless(ownership.answers().get(new Lookup.IsAbandonedPort(id)), action);
    };
  }

  private Optional<Problem> refusalOf(OctaviaAction.CreateLoadBalancer create) {
    var addresses = create.addresses().stream().flatMap(one -> refusalOfAddress(one).stream());
    return addresses.findFirst().or(() -> refusalOfPort(create.portId()));
  }

  private Optional<Problem> refusalOfPort(String portId) {
    if (portId.isEmpty() || isOwnPort(new Ref.Existing(portId))) {
      return Optional.empty();
    }
    var subject = "port-id is \"%s\", which".formatted(portId);
    if (!floatingIps.isUnused(portId)) {
      return Optional.of(portInUse(subject + " a server, a router or a load balancer uses."));
    }
    var answers = ownership.answers();
    for (var ip : answers.get(new Lookup.FloatingIpsOnPort(portId))) {
      if (floatingIps.claimOn(ip).roleOnceDetached() == FloatingIpClaim.Role.ANOTHERS) {
        return Optional.of(portInUse(subject + " has a floating IP that is not this Service's."));
      }
    }
    return answers.get(new Lookup.PortById(portId)).stream()
        .flatMap(port -> port.fixedIps().stream())
        .flatMap(fixed -> refusalOfAddress(fixed.ipAddress()).stream())
        .findFirst();
  }

  /** Protects an address that is briefly free while its Service's load balancer is rebuilt. */
  private Optional<Problem> refusalOfAddress(String address) {
    var request = ownership.request();
    var own = request.owner().namespace();
    var users = request.peers().filter(peer -> peer.status().holds(address)).toList();
    boolean allowed =
        !request.settings().namespaceIsolation()
            || users.isEmpty()
            || request.status().holds(address)
            || users.stream()
                .anyMatch(
                    peer ->
                        peer.owner().namespace().equals(own)
                            || peer.sharing().shareWith().includes(own));
    return allowed
        ? Optional.empty()
        : Optional.of(
            new Problem(
                Reason.LOAD_BALANCER_NOT_INVITED,
                "The address belongs to another namespace, which has not invited %s."
                    .formatted(own),
                "Ask for %s to be added to the share-with annotation of its Service. Or choose another address."
                    .formatted(own)));
  }

  private boolean allows(OctaviaAction.Write write, List<Step> steps) {
    if (write.loadBalancer() instanceof Ref.ResultOf) {
      return true;
    }
    var found = claims.all().stream().filter(one -> one.ref().equals(write.loadBalancer()));
    var claim = found.filter(one -> one.role() != Claim.Role.FOREIGN).findFirst().orElse(null);
    return claim != null
        && switch (write) {
          case OctaviaAction.DeleteLoadBalancer _ ->
              mayDelete(claim)
                  || (claim.isHost() && ownership.othersAskToRecreate(claim))
                  || new Spares(ownership, claims).mayDeleteWhole(claim);
          case OctaviaAction.Create create when create.kind() == Kind.LISTENER ->
              claim.uninvited().isEmpty();
          case OctaviaAction.Create create ->
              !claim.isRefused()
                  && (create.target().equals(claim.ref()) || isOwnChild(create.target(), claim));
          case OctaviaAction.Update update when update.kind() == Kind.LOAD_BALANCER ->
              claim.isHost() || update.changes().stream().allMatch(one -> isGuestsTag(one, claim));
          case OctaviaAction.Delete _ ->
              isOwnChild(write.target(), claim)
                  || isDeletedWhole(claim, steps)
                  || isMonitorAtRisk(write.target(), claim);
          case OctaviaAction.Update _, OctaviaAction.MemberWrite _ ->
              isOwnChild(write.target(), claim);
        };
  }

  private boolean mayDelete(Claim claim) {
    var names = ownership.request().names();
    return ownership.hasNoOtherUser(claim)
        && (claim.isHost()
            || (claim.hasLostItsHost(names)
                && claim.hasTracesOf(names)
                && claim.otherListeners().isEmpty()));
  }

  /**
   * On ovn a neighbour's monitor has to go while the owner removes members, or the neighbour stops.
   */
  private boolean isMonitorAtRisk(Ref target, Claim claim) {
    return ownership.observed().probesByPort(claim.loadBalancer())
        && !(claim.listeners().isEmpty() && claim.strayPools().isEmpty())
        && claim.observed().pools().stream()
            .map(ObservedPool::pool)
            .anyMatch(
                pool ->
                    target.equals(new Ref.Existing(pool.healthmonitorId()))
                        && ownership.restoresMonitorOf(pool, claim));
  }

  private static boolean isDeletedWhole(Claim claim, List<Step> steps) {
    return steps.stream()
        .anyMatch(
            step ->
                step.action() instanceof OctaviaAction.DeleteLoadBalancer delete
                    && delete.loadBalancer().equals(claim.ref()));
  }

  private static boolean isOwnChild(Ref target, Claim claim) {
    if (!(target instanceof Ref.Existing(var id))) {
      return true;
    }

    return claim.listeners().stream().anyMatch(listener -> listener.id().equals(id))
        || Stream.concat(claim.pools(), claim.strayPools().stream())
            .map(ObservedPool::pool)
            .anyMatch(pool -> pool.id().equals(id) || pool.healthmonitorId().equals(id));
  }

  /** A guest may add or remove only its name, keep and protect tags, and remove its adopt tag. */
  private boolean isGuestsTag(FieldChange change, Claim claim) {
    if (!change.field().equals("tags") || !(change.to() instanceof List<?> tags)) {
      return false;
    }
    var owner = ownership.request().owner();
    var added =
        Tags.add(
            claim.ownNames(),
            List.of(Tags.wishOf(owner, Tags.KEEP), Tags.wishOf(owner, Tags.PROTECTED)));
    var own = Tags.add(added, List.of(Tags.adoptionBy(owner)));
    var before = claim.tags();
    return before.stream().allMatch(tag -> tags.contains(tag) || own.contains(tag))
        && tags.stream()
            .map(String::valueOf)
            .allMatch(
                tag ->
                    before.contains(tag)
                        || (added.contains(tag) && !claim.isRefused())
                        || (tag.equals(Tags.PROTECTED) && mayDelete(claim)));
  }

  private boolean allows(FloatingIpAction action) {
    return switch (action) {
      case FloatingIpAction.Allocate allocate -> isOwnPort(allocate.target());
      case FloatingIpAction.Attach(var port, var ip) ->
          mayTake(ip) && (isOwnPort(port) || isPortLeftByHost(port, ip));
      case FloatingIpAction.Move(var port, var ip) ->
          isOwnPort(port) && floatingIps.claimOn(ip).place() == FloatingIpClaim.Place.OWN_VIP;
      case FloatingIpAction.Replace(var old, var ip) -> mayDetach(old) && mayTake(ip);
      case FloatingIpAction.Detach(var ip) -> mayDetach(ip);
      case FloatingIpAction.Retag(var ip, _) -> floatingIps.claimOn(ip).mayUse();
      case FloatingIpAction.Release(var ip) -> {
        var claim = floatingIps.claimOn(ip);
        yield claim.isOwners() && !claim.keep();
      }
    };
  }

  /** In a rebuild, the floating IP is still on the old load balancer, which is deleted first. */
  private boolean mayTake(FloatingIp ip) {
    var claim = floatingIps.claimOn(ip);
    return claim.isAttachable() || claim.place() == FloatingIpClaim.Place.OWN_VIP;
  }

  private boolean mayDetach(FloatingIp ip) {
    var claim = floatingIps.claimOn(ip);
    return claim.mayUse() && claim.place() != FloatingIpClaim.Place.SHARED_VIP;
  }

  private boolean isOwnPort(Ref port) {
    return !(port instanceof Ref.Existing(var id))
        || id.isEmpty()
        || claims.all().stream().anyMatch(claim -> claim.isHost() && claim.hasVipPort(id));
  }

  private boolean isPortLeftByHost(Ref port, FloatingIp ip) {
    var request = ownership.request();
    return request.status().holds(ip.floatingIpAddress())
        && claims.all().stream()
            .anyMatch(
                claim ->
                    port.equals(new Ref.Existing(claim.loadBalancer().vipPortId()))
                        && !claim.listeners().isEmpty()
                        && claim.hasLostItsHost(request.names()));
  }

  private boolean allows(SecurityGroupAction action) {
    var observed = ownership.observed();
    var ofNodes = observed.ports().ofAll(ownership.request().nodes());
    return switch (action) {
      case SecurityGroupAction.CreateGroup _ -> true;
      case SecurityGroupAction.AddRules(var group, _) -> isOwnGroup(group);
      case SecurityGroupAction.RemoveRule(var rule) ->
          observed.groups().stream().anyMatch(group -> group.securityGroupRules().contains(rule));
      case SecurityGroupAction.AddToPorts(var group, var portIds) ->
          isOwnGroup(group) && ofNodes.map(Port::id).collect(toSet()).containsAll(portIds);
      case SecurityGroupAction.RemoveFromPorts(var id, _) -> isOwnGroup(new Ref.Existing(id));
      case SecurityGroupAction.DeleteGroup(var group) ->
          observed.groups().contains(group) || ownership.formerGroups(claims).contains(group);
    };
  }

  private boolean isOwnGroup(Ref group) {
    return !(group instanceof Ref.Existing(var id))
        || ownership.observed().groups().stream().anyMatch(own -> own.id().equals(id));
  }

  private static Problem portInUse(String cause) {
    return new Problem(Reason.INVALID_SETTING, cause, "Choose a port that is free.");
  }

  private static Optional<Problem> forbiddenUnless(boolean allowed, Action action) {
    return allowed
        ? Optional.empty()
        : Optional.of(
            new Problem(
                Reason.LOAD_BALANCER_STEP_FORBIDDEN,
                "The Service's settings lead to a write to a %s that is not its own, so that was not made."
                    .formatted(action.summary().resource().replace('_', ' ')),
                "Remove the annotations that name a resource by its ID or its address."));
  }
}
