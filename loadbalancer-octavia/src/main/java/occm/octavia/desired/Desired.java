package occm.octavia.desired;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.model.Service;
import occm.core.model.ServicePort;
import occm.core.net.Cidr;
import occm.core.problem.Problem;
import occm.octavia.observed.Capabilities;
import occm.octavia.observed.Subject;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Claims;
import occm.octavia.placement.Placement;
import occm.octavia.settings.Effective;
import occm.octavia.settings.ServiceSettings;
import occm.openstack.network.SecurityGroups.Admission;
import occm.openstack.octavia.OctaviaVersion;

/**
 * What a Service asks for.
 *
 * @param admissions the rules of its security group; empty if it should have no group
 * @param unenforcedRanges present if nothing new may be opened, since its ranges would not hold
 */
public record Desired(
    Capabilities features,
    List<ListenerSpec> listeners,
    Backends backends,
    Optional<List<Admission>> admissions,
    Optional<Problem> unenforcedRanges,
    List<Problem> errors,
    List<Problem> warnings) {

  public static Desired of(
      Subject subject, Claims claims, Placement placement, OctaviaVersion version) {
    var settings = subject.settings();
    var spec = subject.service().spec();
    var features =
        new Capabilities(
            version,
            claims
                .target()
                .filter(claim -> !claim.isToBeRecreated(subject))
                .map(claim -> claim.loadBalancer().provider())
                .orElse(subject.clusterSettings().provider()));
    var errors = new ArrayList<>(settings.errors());
    errors.addAll(placement.errors());
    var warnings = new ArrayList<>(settings.warnings());

    var asked = settings.listeners().sourceRanges();
    var ranges = asked.isEmpty() ? List.of(Cidr.everything(spec.family())) : asked;
    // Octavia refuses a range of the other family, and reads an empty list as "everyone".
    var usable = ranges.stream().filter(range -> range.family() == spec.family()).toList();
    if (usable.isEmpty()) {
      errors.add(
          new Problem(
              "InvalidSetting",
              "The source ranges %s admit no %s client, which is all that this load balancer has."
                  .formatted(asked, spec.family()),
              "Add a range of that family."));
    }
    Optional<Problem> unenforced = Optional.empty();
    if (usable.stream().noneMatch(Cidr::isEverything)
        && !features.allowedCidrs()
        && !(features.isOvn() && subject.clusterSettings().manageGroups())) {
      var problem =
          new Problem(
              "LoadBalancerSourceRangesIgnored",
              features + " cannot enforce the source ranges.",
              (features.isOvn() ? "Set manage-security-groups = true" : "Upgrade it to 2.12")
                  + ", or remove the ranges. Nothing new is opened until then, unless allow-unenforced-source-ranges is true.");
      warnings.add(problem);
      unenforced =
          Optional.of(problem).filter(_ -> !subject.clusterSettings().allowUnenforcedRanges());
    }
    warnings.addAll(caveats(subject, features));

    var listeners =
        IntStream.range(0, spec.ports().size())
            .mapToObj(index -> ListenerSpec.of(subject, features, index, usable))
            .toList();
    var backends =
        Backends.of(
            subject,
            placement.members(),
            claims
                .target()
                .filter(claim -> !claim.isToBeRecreated(subject))
                .map(Claim::members)
                .orElse(List.of()));
    warnings.addAll(backends.warnings());
    var admissions =
        Optional.of(placement.members().ranges())
            .filter(_ -> subject.clusterSettings().manageGroups())
            .map(
                memberRanges ->
                    admissions(spec, memberRanges, features.isOvn() ? ranges : memberRanges));
    return new Desired(
        features,
        listeners,
        backends,
        admissions,
        unenforced,
        List.copyOf(errors),
        List.copyOf(warnings));
  }

  /**
   * Probes come from the member subnet. So does traffic, but for ovn, which keeps the client's
   * address.
   */
  private static List<Admission> admissions(
      Service.Spec spec, List<Cidr> probers, List<Cidr> senders) {
    var probes =
        probers.stream().map(range -> new Admission("tcp", spec.healthCheckNodePort(), range));
    var traffic =
        spec.ports().stream()
            .flatMap(
                port ->
                    senders.stream()
                        .map(
                            range ->
                                new Admission(
                                    port.protocol().name().toLowerCase(Locale.ROOT),
                                    port.nodePort(),
                                    range)));
    return Stream.concat(probes, traffic)
        .filter(admission -> admission.port() != 0)
        .distinct()
        .toList();
  }

  private static List<Problem> caveats(Subject subject, Capabilities features) {
    var caveats = new ArrayList<Problem>();
    var vip = subject.settings().vip();
    if (!vip.zone().isEmpty() && !features.zones()) {
      caveats.add(
          new Problem(
              "LoadBalancerAvailabilityZonesIgnored",
              features + " has no availability zones.",
              "Remove availability-zone."));
    }
    if (!vip.flavorId().isEmpty() && !features.flavors()) {
      caveats.add(
          new Problem(
              "LoadBalancerFlavorIgnored", features + " has no flavors.", "Remove flavor-id."));
    }
    if (!features.timeouts()
        && subject.settings().effective().stream()
            .anyMatch(
                setting ->
                    setting.name().startsWith("timeout-")
                        && setting.source() == Effective.Source.ANNOTATION)) {
      caveats.add(
          new Problem(
              "LoadBalancerTimeoutsIgnored",
              features + " has no listener timeouts.",
              "Remove the timeout annotations."));
    }
    if (!features.tags()
        && Stream.of(
                vip.tags(),
                subject.settings().listeners().tags(),
                subject.settings().pools().tags())
            .anyMatch(tags -> !tags.isEmpty())) {
      caveats.add(
          new Problem(
              "LoadBalancerTagsIgnored",
              features + " has no tags.",
              "Remove the tag annotations."));
    }
    tcpOnlyCaveat(subject.service(), subject.settings()).ifPresent(caveats::add);
    if (subject.service().spec().localTraffic() && subject.settings().probing().isEmpty()) {
      caveats.add(
          new Problem(
              "LoadBalancerLocalWithoutMonitor",
              "externalTrafficPolicy is Local and there is no health monitor, so connections to a Node without a pod will be lost.",
              "Set loadbalancer.openstack.org/enable-health-monitor: \"true\"."));
    }
    return caveats;
  }

  /** Present if a rollback would break the Service's other ports. */
  public static Optional<Problem> tcpOnlyCaveat(Service service, ServiceSettings settings) {
    if (settings.listeners().upstreamHandling().equals(ListenerSpec.PLAIN)
        || service.spec().ports().stream()
            .allMatch(port -> port.protocol() == ServicePort.Protocol.TCP)) {
      return Optional.empty();
    }
    return Optional.of(
        new Problem(
            "LoadBalancerTcpOnlySetting",
            "TLS, X-Forwarded-For and PROXY apply to TCP ports only. Upstream's controller applies them to UDP and SCTP ports too, which stops those from working.",
            "Before going back to it, move those ports to a Service without these settings."));
  }
}
