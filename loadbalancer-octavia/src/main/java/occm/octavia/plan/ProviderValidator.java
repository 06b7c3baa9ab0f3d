package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.net.Cidr;
import occm.core.problem.Problem;
import occm.core.text.Printable;
import occm.octavia.model.Capabilities.Choice;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.ListenerKey;
import occm.octavia.model.ListenerKey.IpProtocol;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.Lookup;
import occm.octavia.model.MonitorSpec;
import occm.octavia.model.ObservedPool;
import occm.octavia.model.Phrases;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Offers;
import occm.openstack.octavia.Pool;

/**
 * Finds what Octavia or its provider would refuse. A refused create can leak a port, and a refused
 * replacement costs traffic.
 */
record ProviderValidator(PlanInput input, Answers answers) {
  private static final int MOST_PROBES = 10;

  List<Problem> errors() {
    var errors = new ArrayList<Problem>();
    if (input.staying().isEmpty()) {
      checkNewLoadBalancer(errors);
    }
    input.spec().listeners().forEach(listener -> check(listener, errors));
    var ranges = input.spec().sourceRanges().of(input.vip().family());
    if (input.can(Feature.ALLOWED_CIDRS)
        && !BodySize.fits(ranges.stream().map(Cidr::toString).toList())) {
      errors.add(
          unsupported(
              "cannot take %d source ranges in one request".formatted(ranges.size()),
              "Merge them into fewer than 2,000."));
    }
    return errors;
  }

  private void checkNewLoadBalancer(List<Problem> errors) {
    var spec = input.spec();
    checkOffered(Offers.Kind.PROVIDER, "lb-provider", spec.provider(), errors);
    checkOffered(
        Offers.Kind.FLAVOR, "flavor-id", input.can(Feature.FLAVORS) ? spec.flavorId() : "", errors);
    checkOffered(
        Offers.Kind.ZONE, "availability-zone", input.can(Feature.ZONES) ? spec.zone() : "", errors);
    if (!input.vip().portId().isEmpty() && !input.can(Feature.USERS_VIP_PORT)) {
      errors.add(
          unsupported(
              "cannot use the port of port-id",
              "Remove port-id. To choose an internal Service's address, set spec.loadBalancerIP."));
    }
  }

  private void checkOffered(Offers.Kind kind, String setting, String value, List<Problem> errors) {
    var offered =
        value.isEmpty()
            ? Optional.<List<String>>empty()
            : answers.get(new Lookup.Offered(kind, value));
    if (offered.isPresent() && offered.get().stream().noneMatch(value::equalsIgnoreCase)) {
      errors.add(
          new Problem(
              "InvalidSetting",
              "%s is \"%s\", which Octavia does not offer."
                  .formatted(setting, Printable.line(value, 100)),
              offered.get().isEmpty()
                  ? "It offers none, so remove it."
                  : "Remove it, or choose from " + Phrases.atMost(10, offered.get()) + "."));
    }
  }

  /**
   * A value that the existing listener or pool already has is accepted, whatever the table says.
   */
  private void check(ListenerSpec spec, List<Problem> errors) {
    var claim = input.staying();
    var listener =
        claim.stream()
            .flatMap(one -> one.listeners().stream())
            .filter(found -> ListenerKey.of(found).equals(spec.key()))
            .findFirst();
    var existing = listener.flatMap(found -> claim.orElseThrow().observed().poolOf(found));
    var pool = existing.map(ObservedPool::pool);
    if (refuses(Choice.PROTOCOL, spec.protocol(), listener.map(Listener::protocol))) {
      errors.add(refusedListener(spec));
    } else if (refuses(Choice.PROTOCOL, spec.pool().protocol(), pool.map(Pool::protocol))) {
      var fix = input.capabilities().accepts(Choice.PROTOCOL, "PROXY") ? "v1" : "false";
      errors.add(
          unsupported(
              "has no %s pools".formatted(spec.pool().protocol()),
              "Set proxy-protocol to \"" + fix + "\"."));
    }
    if (refuses(Choice.ALGORITHM, spec.pool().algorithm(), pool.map(Pool::lbAlgorithm))) {
      var works = String.join(" or ", input.capabilities().valuesOf(Choice.ALGORITHM));
      errors.add(
          unsupported(
              "does not offer the algorithm " + Printable.line(spec.pool().algorithm(), 100),
              "Set lb-method to " + works + "."));
    }
    spec.pool()
        .monitor()
        .ifPresent(monitor -> check(monitor, existing.flatMap(ObservedPool::monitor), errors));
    boolean mixes = input.can(Feature.MIXED_FAMILIES) && spec.key().protocol() == IpProtocol.TCP;
    var family = input.spec().members().family();
    if (family != input.vip().family()
        && !mixes
        && existing.filter(found -> !found.members().isEmpty()).isEmpty()) {
      errors.add(
          unsupported(
              "cannot pass %s from an %s VIP to %s Nodes"
                  .formatted(spec.key().protocol(), input.vip().family(), family),
              claim.filter(one -> !one.isHost()).isPresent()
                  ? "Remove load-balancer-id, to get a load balancer of the Service's own."
                  : "Set subnet-id to an " + family + " subnet."));
    }
  }

  private void check(MonitorSpec spec, Optional<Monitor> existing, List<Problem> errors) {
    var type = new Fields(input).monitorType(spec);
    if (refuses(Choice.MONITOR_TYPE, type, existing.map(Monitor::type))) {
      errors.add(
          unsupported(
              "has no " + type + " health monitors", "Set enable-health-monitor to \"false\"."));
    }
    Map.of(
            "health-monitor-max-retries",
            spec.timing().retries(),
            "health-monitor-max-retries-down",
            spec.timing().retriesDown())
        .entrySet()
        .stream()
        .filter(setting -> setting.getValue() < 1 || setting.getValue() > MOST_PROBES)
        .sorted(Map.Entry.comparingByKey())
        .forEach(
            setting ->
                errors.add(
                    unsupported(
                        "refuses %s of %d".formatted(setting.getKey(), setting.getValue()),
                        "Set it to a number from 1 to 10.")));
  }

  private Problem refusedListener(ListenerSpec spec) {
    var fix =
        switch (spec.protocol()) {
          case "TERMINATED_HTTPS" ->
              "Set default-tls-container-ref to \"\", and terminate TLS in the pods.";
          case "HTTP" -> "Set x-forwarded-for to \"false\".";
          default -> "Remove the port " + spec.key() + ".";
        };
    return unsupported("has no %s listeners".formatted(spec.protocol()), fix);
  }

  private boolean refuses(Choice field, String value, Optional<String> actual) {
    return !input.capabilities().accepts(field, value) && !actual.equals(Optional.of(value));
  }

  private Problem unsupported(String lack, String fix) {
    return new Problem("UnsupportedSetting", input.capabilities() + " " + lack + ".", fix);
  }
}
