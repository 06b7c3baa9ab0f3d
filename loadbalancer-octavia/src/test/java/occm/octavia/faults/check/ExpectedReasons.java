package occm.octavia.faults.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Works out why a Service may rightly differ from the cloud, as reasons of its condition. */
record ExpectedReasons(Facts facts, DesiredService desired) {
  static final String INVALID = "InvalidSetting";
  static final String UNSUPPORTED = "UnsupportedSetting";
  static final String REPLACEMENT_REFUSED = "ReplacementRefused";

  /** The reasons of which its condition must give one. None if the Service has to match. */
  Set<String> reasons() {
    var reasons = new TreeSet<String>();
    for (var balancer : facts.balancersOf(desired)) {
      if (balancer.status().startsWith("PENDING_")) {
        reasons.add("LoadBalancerStuck");
      } else if (balancer.status().equals("ERROR")
          && (desired.isPaused()
              || ProtectionCheck.isLeftProtected(facts, balancer)
              || mustBeKept(balancer))) {
        reasons.add("LoadBalancerInError");
      }
    }
    if (desired.isPaused()) {
      reasons.add("Paused");
    }
    if (facts.balancersOf(desired).stream().anyMatch(this::hasAMonitorThatNobodyRestores)) {
      reasons.add("LoadBalancerWouldStopAnother");
    }
    if (desired.isWanted()) {
      if (desired.annotation("mode").equals("report")) {
        reasons.add("DriftDetected");
      }
      inSettings(reasons);
      if (facts.truth().aCreateFailed
          && !desired.annotation("recreate").isEmpty()
          && facts.servingOf(desired).isPresent()) {
        reasons.add(REPLACEMENT_REFUSED);
      }
      inMembers(reasons);
      inCertificates(reasons);
      inOwnership(reasons);
      inAdoption(reasons);
      inAddress(reasons);
      inPinnedAddress(reasons);
      inSharing(reasons);
      reasons.addAll(new GroupCheck(facts).reasonsFor(desired));
      if (reasons.contains(REPLACEMENT_REFUSED) || reasons.contains("LoadBalancerGroupConflict")) {
        facts.servingOf(desired).ifPresent(balancer -> inWhatServes(balancer, reasons));
      }
      if (new PolicyCheck(facts).mayStop(desired)) {
        reasons.add(PolicyCheck.REASON);
      }
      if (new InvitationCheck(facts).lacksInvitation(desired)) {
        reasons.add(InvitationCheck.REASON);
      }
    }
    return reasons;
  }

  private boolean mustBeKept(Item balancer) {
    boolean shared = !facts.owns(desired, balancer) || facts.otherUsers(desired, balancer) > 0;
    boolean served =
        !facts.addressOf(desired).isEmpty()
            || facts.cloud().floatingIpOn(balancer).isPresent()
            || !isStampedForIt(balancer);
    return shared
        || (desired.isWanted()
            && served
            && (!desired.annotation("recreate").equals(balancer.id()) || !couldBuild()));
  }

  private boolean hasAMonitorThatNobodyRestores(Item balancer) {
    return facts.setupOn(balancer).isOvn()
        && balancer.items("listeners").stream()
            .filter(listener -> !desired.names(listener))
            .filter(
                listener ->
                    balancer
                        .poolOf(listener)
                        .filter(pool -> !pool.text("healthmonitor_id").isEmpty())
                        .isPresent())
            .anyMatch(
                listener ->
                    !desired.annotation("mode").isEmpty()
                        || facts.services().stream()
                            .noneMatch(
                                other ->
                                    other.names(listener) && other.annotation("mode").isEmpty()));
  }

  private boolean isStampedForIt(Item balancer) {
    return balancer.texts("tags").contains("occm_service_" + desired.uid());
  }

  private boolean couldBuild() {
    return !facts.lacksNodes(desired)
        && !desired.isInternalMisspelt()
        && !facts.cannotRestrict(desired)
        && !facts.isSureToBeRefused(desired)
        && !facts.asksForUnknown(desired)
        && !facts.lacksSecondVip(desired)
        && !new PolicyCheck(facts).isBrokenBy(desired)
        && !desired.isPaused();
  }

  private void inSettings(Set<String> reasons) {
    boolean needsBuilding =
        facts
            .servingOf(desired)
            .filter(balancer -> !desired.annotation("recreate").equals(balancer.id()))
            .filter(balancer -> !facts.truth().unprovable.contains(balancer.id()))
            .filter(balancer -> facts.owns(desired, balancer) || facts.isToShare(desired))
            .isEmpty();
    if (desired.hasConflict() || (needsBuilding && desired.isInternalMisspelt())) {
      reasons.add(INVALID);
    }
    if ((needsBuilding && facts.asksForUnknown(desired))
        || facts.balancersOf(desired).stream()
            .anyMatch(
                balancer ->
                    desired.ports().stream()
                        .anyMatch(
                            port ->
                                port.clientsOf(facts.familiesOn(desired, balancer)).isEmpty()))) {
      reasons.add(INVALID);
    }
    // No call shows which provider is the cloud's default, so such a rebuild cannot be checked.
    if (needsBuilding
        && facts.setup().provider() == Setup.Provider.DEFAULT_OVN
        && desired.annotation("lb-provider").isEmpty()
        && facts.balancersOf(desired).stream()
            .anyMatch(balancer -> !facts.setupOn(balancer).isOvn())) {
      reasons.add(INVALID);
    }
    var setup = facts.setupOf(desired);
    if (setup.refuses(desired)
        || (needsBuilding && facts.lacksSecondVip(desired))
        || (setup.isOvn() && !desired.annotation("port-id").isEmpty())
        || facts.balancersOf(desired).stream().anyMatch(this::mixesFamiliesWithoutProxy)) {
      reasons.add(UNSUPPORTED);
    }
    if (needsBuilding && facts.lacksNodes(desired)) {
      reasons.add("UnAvailableLoadBalancer");
    }
    if (facts.cannotRestrict(desired)) {
      reasons.add("LoadBalancerSourceRangesIgnored");
    }
    if (desired.hasPodMembers()
        && facts.balancersOf(desired).stream()
            .anyMatch(
                balancer ->
                    !facts
                        .familiesOn(desired, balancer)
                        .contains(desired.service().spec().family()))) {
      reasons.add("NoRouteToPods");
    }
    // A rebuild is refused if ovn could not tell which Nodes have a pod.
    if (needsBuilding
        && desired.annotation("lb-provider").equals("ovn")
        && desired.service().spec().localTraffic()
        && !desired.ports().stream().allMatch(DesiredPort::isTcp)) {
      reasons.add("LoadBalancerLocalWithoutMonitor");
    }
  }

  private void inMembers(Set<String> reasons) {
    for (var balancer : facts.balancersOf(desired)) {
      var members = new DesiredMembers(facts, desired, balancer);
      for (var listener : facts.listenersOf(desired, balancer)) {
        desired
            .portAt(listener)
            .flatMap(
                port -> balancer.poolOf(listener).filter(pool -> members.keepsItsLast(port, pool)))
            .ifPresent(_ -> reasons.add("LoadBalancerWouldEmptyPool"));
      }
    }
  }

  private boolean mixesFamiliesWithoutProxy(Item balancer) {
    return !facts.familiesOn(desired, balancer).contains(desired.service().spec().family())
        && (facts.setupOn(balancer).isOvn()
            || !desired.ports().stream().allMatch(DesiredPort::isTcp));
  }

  private void inCertificates(Set<String> reasons) {
    var deleted = facts.truth().deletedCertificates;
    var named = desired.certificates();
    if (!Collections.disjoint(deleted, named)) {
      reasons.addAll(List.of("CertificateMissing", "CertificateUnavailable"));
    }
    if (!Collections.disjoint(facts.truth().pemCertificates, named)) {
      reasons.addAll(
          facts.setup().has(Setup.Option.UNCHECKED_CERTIFICATES)
              ? List.of(REPLACEMENT_REFUSED, "OpenStackRefused", "VipPortAbandoned")
              : List.of("CertificateUnusable"));
    }

    // Octavia's worker dies on most writes while any listener's certificate is gone.
    if (facts.balancersOf(desired).stream()
        .flatMap(balancer -> balancer.items("listeners").stream())
        .anyMatch(listener -> !Collections.disjoint(deleted, listener.certificates()))) {
      reasons.add("CertificateMissing");
    }
  }

  /** In the condition, these come before a change that was not applied. */
  private void inWhatServes(Item balancer, Set<String> reasons) {
    for (var listener : facts.listenersOf(desired, balancer)) {
      if (!listener.isEnabled()) {
        reasons.add("Disabled");
      }
      if (balancer.poolOf(listener).filter(Item::hasNoUsableMember).isPresent()) {
        reasons.add("NoMembers");
      }
    }
  }

  private void inOwnership(Set<String> reasons) {
    boolean hasOwn =
        facts.cloud().balancers().stream()
            .anyMatch(
                balancer ->
                    facts.owns(desired, balancer)
                        && !facts.truth().unprovable.contains(balancer.id()));
    for (var balancer : facts.cloud().balancers()) {
      boolean named = balancer.id().equals(desired.annotation("load-balancer-id"));
      boolean rebuilding =
          facts.balancersOf(desired).stream()
              .anyMatch(own -> own.id().equals(desired.annotation("recreate")));
      boolean namesake =
          desired.isDescribedBy(balancer)
              && (!facts.truth().isOurs(balancer)
                  || facts.truth().unprovable.contains(balancer.id()));
      if (facts.truth().protectedIds.contains(balancer.id())
          && !facts.owns(desired, balancer)
          && balancer.text("name").equals(desired.balancerName())
          && (named || rebuilding || !hasOwn)) {
        reasons.add("LoadBalancerProtected");
      }
      if (namesake && (named || rebuilding || !hasOwn)) {
        // Under an earlier cluster name, it is not even found.
        reasons.add(
            balancer.text("name").equals(desired.balancerName()) || named
                ? "LoadBalancerNotOurs"
                : "LoadBalancerMissing");
      }
    }
  }

  /** A Service that asks to adopt gets no new load balancer instead. */
  private void inAdoption(Set<String> reasons) {
    var id = desired.annotation("adopt");
    if (id.isEmpty()
        || id.equals(desired.annotation("load-balancer-id"))
        || !facts.balancersOf(desired).isEmpty()) {
      return;
    }
    var named = facts.cloud().balancer(id);
    if (named.isEmpty() && facts.addressOf(desired).isEmpty()) {
      reasons.add("LoadBalancerNotFound");
    } else if (named
        .filter(
            balancer ->
                !desired.isDescribedBy(balancer)
                    && facts.services().stream().anyMatch(other -> facts.owns(other, balancer)))
        .isPresent()) {
      reasons.add("LoadBalancerNotOurs");
    }
  }

  private void inAddress(Set<String> reasons) {
    var address =
        desired.requestedAddress().isEmpty()
            ? facts.addressOf(desired)
            : desired.requestedAddress();
    if (!desired.requestedAddress().isEmpty()
        && facts.servingOf(desired).isEmpty()
        && facts.cloud().floatingIpAt(address).filter(this::isInUse).isPresent()) {
      reasons.add("FloatingIpInUse");
    }

    var published = facts.addressOf(desired);
    if (!facts.truth().takenAway.contains(published) || facts.servingOf(desired).isPresent()) {
      return;
    }
    // No port can choose its address on the Nodes' IPv6 subnet, which uses SLAAC.
    boolean hadIpv6 =
        published.contains(":") || (desired.isDualStack() && facts.balancersOf(desired).isEmpty());
    boolean canBeHadAgain =
        !hadIpv6
            && address.equals(published)
            && (address.startsWith("10.")
                ? desired.isInternal()
                    && facts.cloud().ports().stream()
                        .flatMap(port -> port.items("fixed_ips").stream())
                        .noneMatch(fixed -> fixed.text("ip_address").equals(address))
                : !desired.isInternal()
                    && facts
                        .cloud()
                        .floatingIpAt(address)
                        .filter(ip -> ip.text("port_id").isEmpty() && isItsOwn(ip))
                        .isPresent());
    if (!canBeHadAgain) {
      reasons.addAll(List.of("LoadBalancerMissing", "FloatingIpInUse", "OpenStackRefused"));
    }
  }

  private void inPinnedAddress(Set<String> reasons) {
    var pinned = desired.annotation(DesiredService.FLOATING_IP);
    var own =
        facts.balancersOf(desired).stream()
            .filter(balancer -> facts.owns(desired, balancer))
            .toList();
    if (pinned.isEmpty()
        || own.stream().anyMatch(balancer -> facts.cloud().hasAddress(balancer, pinned))) {
      return;
    }
    var ip = facts.cloud().floatingIpAt(pinned);
    if (ip.isEmpty()) {
      // Only an administrator may allocate a chosen address.
      reasons.add("OpenStackRefused");
    } else if (isInUse(ip.get())) {
      reasons.add("FloatingIpInUse");
    }
    if (own.stream().anyMatch(balancer -> facts.otherUsers(desired, balancer) > 0)) {
      reasons.add("LoadBalancerShared");
    }
  }

  private boolean isInUse(Item ip) {
    return !ip.text("port_id").isEmpty()
        || facts.wanted().stream()
            .anyMatch(
                other ->
                    !other.equals(desired)
                        && facts.addressOf(other).equals(ip.text("floating_ip_address")));
  }

  private boolean isItsOwn(Item ip) {
    return (facts.owns(desired, ip) && !facts.truth().unprovable.contains(ip.id()))
        || !desired.requestedAddress().isEmpty();
  }

  private void inSharing(Set<String> reasons) {
    var id = facts.sharedId(desired);
    if (!id.isEmpty() && facts.cloud().balancer(id).isEmpty()) {
      reasons.addAll(List.of("LoadBalancerNotFound", "LoadBalancerMissing"));
    }
    // Without the address beside it, an ID that leads nowhere could be a user's typo.
    var named = desired.annotation("load-balancer-id");
    if (!named.isEmpty()
        && facts.cloud().balancer(named).isEmpty()
        && facts.addressOf(desired).isEmpty()
        && desired.annotation("load-balancer-address").isEmpty()
        && !facts.truth().takenAway.isEmpty()) {
      reasons.add("LoadBalancerNotFound");
    }
    var ports = desired.service().spec().ports().stream().map(port -> "" + port.port()).toList();
    for (var balancer : facts.balancersOf(desired)) {
      var others = new ArrayList<>(balancer.items("listeners"));
      others.removeAll(facts.listenersOf(desired, balancer));
      // A rename that is cut short leaves a Service under two names, and each takes a place.
      long otherUsers =
          Stream.concat(Stream.of(balancer), others.stream())
              .flatMap(item -> item.texts("tags").stream())
              .filter(tag -> tag.startsWith("kube_service_") && !tag.equals(desired.balancerName()))
              .distinct()
              .count();
      boolean guest = !facts.owns(desired, balancer);
      if (others.stream().anyMatch(listener -> ports.contains(listener.text("protocol_port")))) {
        reasons.add("LoadBalancerPortInUse");
      }
      if (guest
          && desired.group().isEmpty()
          && (desired.isInternal()
              || otherUsers >= 2
              || (!balancer.hasIpv6Vip() && facts.cloud().floatingIpOn(balancer).isEmpty()))) {
        reasons.add("LoadBalancerNotShareable");
      }
      if (desired.annotation("recreate").equals(balancer.id()) && (guest || otherUsers > 0)) {
        reasons.add("LoadBalancerShared");
      }
    }
  }
}
