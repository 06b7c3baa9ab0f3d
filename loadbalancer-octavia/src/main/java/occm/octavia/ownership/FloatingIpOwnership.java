package occm.octavia.ownership;

import java.util.Optional;
import java.util.function.Predicate;
import occm.octavia.model.observed.Answers;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.spec.Cluster;
import occm.octavia.model.spec.Request;
import occm.octavia.model.stored.Names;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.FloatingIpClaim.Place;
import occm.octavia.ownership.FloatingIpClaim.Role;
import occm.openstack.network.FloatingIp;

/** Decides an owner's claim on a floating IP. In each method the first matching rule wins. */
public record FloatingIpOwnership(Request request, Claims claims, Answers answers) {
  public FloatingIpClaim claimOn(FloatingIp ip) {
    var onVip = claims.all().stream().filter(claim -> claim.hasVipPort(ip.portId())).findFirst();
    var place = onVip.map(this::placeOn).orElseGet(() -> placeOf(ip));
    var detached = roleIfIdle(ip);
    var role =
        switch (place) {
          case NOWHERE, USERS_PORT -> detached;
          case OWN_VIP -> roleOnOwnVip(ip);
          case SHARED_VIP -> roleOnSharedVip(ip, onVip.orElseThrow());
          case ELSEWHERE -> Role.ANOTHERS;
        };
    var uninvited = uninvitedTo(ip).filter(_ -> role == Role.ANOTHERS);
    return new FloatingIpClaim(ip, role, place, isToBeKept(ip), detached, uninvited);
  }

  /** Whether no server, router or load balancer has the port, so that it can be a new VIP. */
  boolean isUnused(String portId) {
    return answers
            .get(new Lookup.PortById(portId))
            .filter(port -> !port.deviceId().isEmpty() || !port.deviceOwner().isEmpty())
            .isEmpty()
        && answers.get(new Lookup.LoadBalancersOnPort(portId)).isEmpty();
  }

  /** The namespace that used the floating IP last, as far as the cloud shows that. */
  public static Optional<String> namespaceOn(FloatingIp ip) {
    return Tags.namespaceIn(ip.tags()).or(() -> Names.namespaceInDescription(ip.description()));
  }

  private Place placeOn(Claim claim) {
    return claim.isHost()
        ? Place.OWN_VIP
        : claim.isGuest() && claim.hasTracesOf(request.names())
            ? Place.SHARED_VIP
            : Place.ELSEWHERE;
  }

  private Place placeOf(FloatingIp ip) {
    if (!ip.isAttached()) {
      return ip.forwardsPorts() ? Place.ELSEWHERE : Place.NOWHERE;
    }
    return ip.portId().equals(request.spec().vip().portId()) && isUnused(ip.portId())
        ? Place.USERS_PORT
        : Place.ELSEWHERE;
  }

  private Role roleOnOwnVip(FloatingIp ip) {
    if (request.names().isTaggedOn(ip.tags())) {
      return Role.OWN;
    }
    if (ip.tags().contains(Tags.KEEP)) {
      return Role.KEPT;
    }
    // A protected floating IP is adopted with its load balancer.
    if (ip.tags().contains(Tags.PROTECTED) || isDescribedAsOwn(ip)) {
      return Role.OWN;
    }
    return isPublished(ip) && wasLeftByItsHost(ip) ? Role.INHERITED : Role.FREE;
  }

  private Role roleOnSharedVip(FloatingIp ip, Claim claim) {
    var root = claim.loadBalancer();
    if (!claim.hasLostItsHost(request.names()) || claim.otherUsers().contains(root.name())) {
      return Role.ANOTHERS;
    }
    if (Tags.outliveTheService(ip.tags())) {
      return Role.KEPT;
    }
    return wasLeftByItsHost(ip)
            || ip.description().equals(Names.floatingIpDescriptionOf(root.description()))
        ? Role.INHERITED
        : Role.ANOTHERS;
  }

  private Role roleIfIdle(FloatingIp ip) {
    if (request.names().isTaggedOn(ip.tags())) {
      return Role.OWN;
    }
    if (request.peers().anyMatch(peer -> isHeldBy(peer, ip))
        || uninvitedTo(ip).isPresent()
        || servesAnotherCluster(ip)) {
      return Role.ANOTHERS;
    }
    if (Tags.outliveTheService(ip.tags())) {
      return Role.KEPT;
    }
    if (!isPublished(ip) || isOfAnotherCluster(ip)) {
      return Role.FREE;
    }
    return isDescribedAsOwn(ip) ? Role.OWN : wasLeftByItsHost(ip) ? Role.INHERITED : Role.FREE;
  }

  /** A Service still holds its detached address while its load balancer is rebuilt or moved. */
  private boolean isHeldBy(Cluster.Peer peer, FloatingIp ip) {
    var names = request.names().of(peer.owner());
    boolean tagged = names.isTaggedOn(ip.tags());
    return !peer.leaving()
        && (peer.status().holds(ip.floatingIpAddress())
            ? tagged || !isPublished(ip) || names.describesFloatingIp(ip.description())
            : tagged && !Tags.outliveTheService(ip.tags()));
  }

  private Optional<Uninvited> uninvitedTo(FloatingIp ip) {
    var own = request.owner().namespace();
    if (Tags.invite(ip.tags(), own)) {
      return Optional.empty();
    }
    if (isOfAnotherCluster(ip) && !Tags.outliveTheService(ip.tags())) {
      return Optional.of(Uninvited.NO_NAMESPACES);
    }
    if (!request.settings().namespaceIsolation() || isPublished(ip)) {
      return Optional.empty();
    }
    Predicate<Cluster.Peer> uses =
        peer ->
            ip.tags().contains(Tags.of(peer.owner()))
                || peer.status().holds(ip.floatingIpAddress());
    var users = request.peers().filter(uses).toList();
    // A guest publishes the address too, but only the namespace recorded in the cloud can invite.
    var namespace =
        namespaceOn(ip).or(() -> users.stream().map(peer -> peer.owner().namespace()).findFirst());
    var inviters = users.stream().filter(peer -> peer.sharing().shareWith().includes(own));
    boolean invited =
        namespace.orElse(own).equals(own)
            || inviters.anyMatch(peer -> namespace.equals(Optional.of(peer.owner().namespace())));
    return invited ? Optional.empty() : Optional.of(Uninvited.ANOTHER_NAMESPACES);
  }

  /** A kept floating IP is detached too while its Service's load balancer is rebuilt. */
  private boolean servesAnotherCluster(FloatingIp ip) {
    var serviceTags =
        ip.tags().stream().filter(tag -> tag.startsWith(Tags.SERVICE_PREFIX)).toList();
    return isOfAnotherCluster(ip)
        && !ip.isAttached()
        && !serviceTags.isEmpty()
        && answers.get(new Lookup.LoadBalancersTagged(serviceTags)).stream()
            .anyMatch(root -> !root.isBeingDeleted() && !Tags.isProtectedAndUnused(root));
  }

  /** An address that the owner requests explicitly is the user's, and never inherited. */
  private boolean wasLeftByItsHost(FloatingIp ip) {
    return ip.tags().contains(request.names().clusterTag())
        && request.spec().vip().requested().isEmpty()
        && request.peers().noneMatch(peer -> ip.tags().contains(Tags.of(peer.owner())));
  }

  /** An owner can revoke its keep-floatingip or deletion-protection, not an earlier Service's. */
  private boolean isToBeKept(FloatingIp ip) {
    return request.spec().vip().floating().keep()
        || request.options().deletionProtection()
        || claims.all().stream().anyMatch(claim -> Tags.hasWish(claim.tags(), Tags.KEEP))
        || (Tags.outliveTheService(ip.tags()) && !request.names().isTaggedOn(ip.tags()));
  }

  private boolean isPublished(FloatingIp ip) {
    return request.status().holds(ip.floatingIpAddress());
  }

  private boolean isDescribedAsOwn(FloatingIp ip) {
    return request.names().describesFloatingIp(ip.description());
  }

  private boolean isOfAnotherCluster(FloatingIp ip) {
    return Tags.namesAnotherCluster(ip.tags(), request.names().clusterId());
  }
}
