package occm.octavia.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.net.Ip;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Addresses;
import occm.octavia.model.SubnetPattern;
import occm.octavia.model.spec.Vip;
import occm.octavia.settings.Effective.Source;

/** Reads the addresses that a Service asks for. */
record VipReader(Resolver resolver, SettingsReader.SpecFields spec) {
  /** One for each family that is to be served, in the Service's order. */
  List<Vip> read() {
    boolean always = resolver.get(LoadBalancerKeys.INTERNAL);
    boolean internal =
        always
            ? resolver.chosen(Annotations.INTERNAL, true, Source.CONFIG)
            : resolver.get(Annotations.INTERNAL);
    boolean respelt = internal && !always && resolver.isRespelt(Annotations.INTERNAL);
    var families = families();
    var inSpec = addressInSpec();
    var pinned = pinnedAddress(families, internal, inSpec);
    var portId = resolver.get(Annotations.PORT_ID);
    var subnetId = resolver.get(Annotations.SUBNET_ID, !internal);
    var networkId = resolver.get(Annotations.NETWORK_ID, !internal);
    boolean own =
        Stream.of(Source.ANNOTATION, Source.CLASS)
            .anyMatch(one -> resolver.in(one, Annotations.SUBNET_ID).isPresent());
    var floating = floating(pinned.isPresent());
    if (families.size() > 1 && !portId.isEmpty()) {
      resolver.findings.conflict(
          "dual-stack cannot be used with port-id.",
          "Remove one of them. To choose the network, set subnet-id or network-id.");
    }
    var vips = new ArrayList<Vip>();
    for (var family : families) {
      var fitting = inSpec.filter(one -> families.size() == 1 || Addresses.familyOf(one) == family);
      var requested = pinned.filter(_ -> family == IpFamily.IPV4).or(() -> fitting);
      vips.add(
          new Vip(
              family, internal, respelt, portId, subnetId, networkId, !own, requested, floating));
    }
    return List.copyOf(vips);
  }

  /** A malformed value counts as true, so that a typo takes no members from the second family. */
  private List<IpFamily> families() {
    if (!resolver.get(Annotations.DUAL_STACK) && !resolver.isMalformed(Annotations.DUAL_STACK)) {
      return spec.families().subList(0, 1);
    }
    if (spec.families().size() == 1) {
      resolver.findings.warn(
          new Problem(
              Reason.LOAD_BALANCER_SINGLE_STACK,
              "dual-stack is set, but the Service has only %s, so it gets one address."
                  .formatted(spec.families().getFirst()),
              "Set spec.ipFamilyPolicy to RequireDualStack, or remove the annotation."));
    }
    return spec.families();
  }

  private Optional<String> addressInSpec() {
    var text = spec.loadBalancerIp().strip();
    if (!text.isEmpty() && Ip.parse(text).isEmpty()) {
      resolver.findings.reject("spec.loadBalancerIP", text, "an IP address");
    }
    return Ip.parse(text).map(Ip::toString);
  }

  private Optional<String> pinnedAddress(
      List<IpFamily> families, boolean internal, Optional<String> inSpec) {
    var pinned = resolver.get(Annotations.FLOATING_IP);
    if (pinned.isEmpty()) {
      return Optional.empty();
    }
    var subject = "%s is %s, but ".formatted(Annotations.FLOATING_IP.annotation, pinned);
    var other =
        inSpec.filter(
            address ->
                !address.equals(pinned)
                    && (families.size() == 1 || Addresses.familyOf(address) == IpFamily.IPV4));
    if (internal) {
      resolver.findings.conflict(
          subject + "the Service is internal.",
          "Remove floating-ip. To choose an internal address, set spec.loadBalancerIP.");
    } else if (!families.contains(IpFamily.IPV4)) {
      resolver.findings.conflict(
          subject + "the Service is served over IPv6 alone.",
          "Remove floating-ip, or give the Service both families and dual-stack.");
    } else if (other.isPresent()) {
      resolver.findings.conflict(
          subject + "spec.loadBalancerIP is " + other.get() + ".",
          "Remove one of them, or give both the same address.");
    } else {
      return Optional.of(pinned);
    }
    return Optional.empty();
  }

  private Vip.Floating floating(boolean pinned) {
    // The first source that sets any of these three supplies all of them.
    var trio =
        List.of(
            Annotations.FLOATING_SUBNET_ID,
            Annotations.FLOATING_SUBNET,
            Annotations.FLOATING_SUBNET_TAGS);
    var supplier =
        Stream.of(Source.CLASS, Source.ANNOTATION, Source.CONFIG)
            .filter(
                source ->
                    trio.stream().anyMatch(setting -> resolver.in(source, setting).isPresent()))
            .limit(1)
            .toList();
    var subnetId = resolver.firstOf(Annotations.FLOATING_SUBNET_ID, supplier);
    var name = resolver.firstOf(Annotations.FLOATING_SUBNET, supplier);
    var tags = resolver.firstOf(Annotations.FLOATING_SUBNET_TAGS, supplier);
    Optional<SubnetPattern> pattern = Optional.empty();
    if (subnetId.isEmpty() && !(name + tags).isEmpty()) {
      pattern = SubnetPattern.parse(name, tags);
      if (pattern.isEmpty()) {
        resolver.findings.reject(
            supplier.contains(Source.ANNOTATION)
                ? Annotations.FLOATING_SUBNET.annotation
                : "floating-subnet in cloud.conf",
            name,
            SubnetPattern.ACCEPTS);
      }
    }
    return new Vip.Floating(
        resolver.get(Annotations.FLOATING_NETWORK_ID),
        subnetId,
        pattern,
        resolver.get(Annotations.KEEP_FLOATING_IP)
            || resolver.isMalformed(Annotations.KEEP_FLOATING_IP),
        pinned);
  }
}
