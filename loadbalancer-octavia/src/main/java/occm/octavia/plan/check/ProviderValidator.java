package occm.octavia.plan.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import occm.core.net.Cidr;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.text.Printable;
import occm.octavia.model.Capabilities.Choice;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.Phrases;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.spec.Handling;
import occm.octavia.model.spec.ListenerKey.IpProtocol;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.MonitorSpec;
import occm.octavia.model.tls.SecretUse;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.BodySize;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.RebuildAdvice;
import occm.octavia.plan.draft.TagEditor;
import occm.octavia.plan.listener.CipherList;
import occm.octavia.plan.pool.PoolFields;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Offers;
import occm.openstack.octavia.Pool;

/**
 * Finds what Octavia or its provider would refuse. A refused create can leak a port, and a refused
 * replacement costs traffic.
 */
public record ProviderValidator(PlanInput input) {
  private static final int MOST_PROBES = 10;

  public List<Problem> errors() {
    var errors = new ArrayList<Problem>();
    if (input.staying().isEmpty()) {
      checkNewLoadBalancer(errors);
    }
    input.listeners().forEach(listener -> check(listener, errors));
    if (input.options().deletionProtection()) {
      var setting = "deletion-protection";
      require(Feature.TAGS, "has no tags, which " + setting + " needs", setting, errors);
    }
    if (input.group().isPresent()) {
      require(Feature.TAGS, "has no tags, which group needs", "group", errors);
    }
    return errors;
  }

  private void checkNewLoadBalancer(List<Problem> errors) {
    var spec = input.spec();
    // The provider that the annotation once chose says nothing about the cloud's default.
    if (spec.provider().isEmpty()
        && spec.offer().flavorId().isEmpty()
        && input.target().map(Claim::loadBalancer).filter(TagEditor::hasOwnProvider).isPresent()
        && input.ask(new Lookup.DefaultProvider()).isEmpty()) {
      errors.add(
          new Problem(
              Reason.INVALID_SETTING,
              "The rebuild would get the cloud's default provider, which no call shows, so it cannot be checked first.",
              "Set lb-provider to the one that it should have."));
    }
    checkOffered(Offers.Kind.PROVIDER, "lb-provider", spec.provider(), errors);
    checkOffered(Offers.Kind.FLAVOR, "flavor-id", input.flavorId(), errors);
    checkOffered(Offers.Kind.ZONE, "availability-zone", input.zone(), errors);
    if (!input.vip().portId().isEmpty() && !input.can(Feature.USERS_VIP_PORT)) {
      errors.add(
          unsupported(
              "cannot use the port of port-id",
              "Remove port-id. To choose an internal Service's address, set spec.loadBalancerIP."
                  + orVouch("port-id")));
    }
    if (spec.isDualStack()) {
      require(
          Feature.ADDITIONAL_VIPS,
          "cannot give a load balancer two addresses",
          "dual-stack",
          errors);
    }
  }

  private void checkOffered(Offers.Kind kind, String setting, String value, List<Problem> errors) {
    var offered =
        value.isEmpty()
            ? Optional.<List<String>>empty()
            : input.ask(new Lookup.Offered(kind, value));
    if (offered.isPresent() && offered.get().stream().noneMatch(value::equalsIgnoreCase)) {
      errors.add(
          new Problem(
              Reason.INVALID_SETTING,
              "%s is \"%s\", which Octavia does not offer."
                  .formatted(setting, Printable.line(value, 100)),
              offered.get().isEmpty()
                  ? "It offers none, so remove it."
                  : "Remove it, or choose from " + Phrases.atMost(10, offered.get()) + "."));
    }
  }

  /** A value that the listener or pool already has is accepted, whatever the capabilities say. */
  private void check(ListenerSpec spec, List<Problem> errors) {
    var claim = input.staying();
    var listener = claim.flatMap(one -> one.listenerOn(spec.key()));
    var existing = claim.flatMap(one -> one.poolOn(spec.key()));
    var pool = existing.map(ObservedPool::pool);
    if (refuses(Choice.PROTOCOL, spec.protocol(), listener.map(Listener::protocol))) {
      errors.add(refusedListener(spec));
    } else if (refuses(Choice.PROTOCOL, spec.poolProtocol(), pool.map(Pool::protocol))) {
      var fix = input.capabilities().accepts(Choice.PROTOCOL, "PROXY") ? "v1" : "false";
      errors.add(
          unsupported(
              "has no %s pools".formatted(spec.poolProtocol()),
              "Set proxy-protocol to \"" + fix + "\"."));
    }
    if (refuses(Choice.ALGORITHM, spec.pool().algorithm().name(), pool.map(Pool::lbAlgorithm))) {
      var works = String.join(" or ", input.capabilities().valuesOf(Choice.ALGORITHM));
      errors.add(
          unsupported(
              "does not offer the algorithm " + Printable.line(spec.pool().algorithm().name(), 100),
              "Set lb-method to " + works + "." + orVouch(spec.pool().algorithm().name())));
    }
    if (input.capabilities().accepts(Choice.PROTOCOL, spec.protocol())) {
      checkOptionalFields(spec.handling(), errors);
    }
    var ciphers = spec.handling().tls().ciphers();
    if (!ciphers.isEmpty() && !listener.map(Listener::tlsCiphers).equals(Optional.of(ciphers))) {
      CipherList.check(ciphers).ifPresent(errors::add);
    }
    var ranges = spec.sourceRanges().of(input.spec().vipFamilies());
    if (input.can(Feature.ALLOWED_CIDRS)
        && !BodySize.fits(ranges.stream().map(Cidr::toString).toList())) {
      errors.add(
          unsupported(
              "cannot take %d source ranges in one request".formatted(ranges.size()),
              "Merge them into fewer than 2,000."));
    }
    spec.pool()
        .monitor()
        .ifPresent(monitor -> check(monitor, existing.flatMap(ObservedPool::monitor), errors));
    boolean mixes = input.can(Feature.MIXED_FAMILIES) && spec.key().protocol() == IpProtocol.TCP;
    var family = input.members().family();
    if (!input.spec().vipFamilies().contains(family)
        && !mixes
        && existing.filter(found -> !found.members().isEmpty()).isEmpty()) {
      var rebuild =
          claim.map(one -> ", or remove it, and " + RebuildAdvice.recreate(one.loadBalancer()));
      errors.add(
          unsupported(
              "cannot pass %s from an %s VIP to %s Nodes"
                  .formatted(spec.key().protocol(), input.vip().family(), family),
              claim.filter(one -> !one.isHost()).isPresent()
                  ? "Remove load-balancer-id, to get a load balancer of the Service's own."
                  : "Set subnet-id to an %s subnet%s.".formatted(family, rebuild.orElse(""))));
    }
  }

  private void check(MonitorSpec spec, Optional<Monitor> existing, List<Problem> errors) {
    var type = new PoolFields(input).monitorType(spec);
    boolean tcpForUdp =
        spec.protocol() != IpProtocol.TCP
            && spec.probe().isPresent()
            && List.of("TCP", "HTTP").contains(type);
    if (refuses(Choice.MONITOR_TYPE, type, existing.map(Monitor::type))
        || (tcpForUdp && !input.can(Feature.HTTP_MONITORS_FOR_UDP))) {
      errors.add(
          unsupported(
              "has no " + type + " health monitors",
              spec.probe().isPresent()
                  ? "Remove the health-monitor-type, -url-path and -expected-codes annotations."
                  : "Set enable-health-monitor to \"false\"."));
    }
    if (spec.probe().filter(probe -> probe.port() != 0).isPresent()
        && input.can(Feature.PROBES_BY_PORT)) {
      errors.add(unsupported("probes only the port that serves", "Remove health-monitor-port."));
    }
    checkProbes("health-monitor-max-retries", spec.timing().retries(), errors);
    checkProbes("health-monitor-max-retries-down", spec.timing().retriesDown(), errors);
  }

  private void checkProbes(String setting, int count, List<Problem> errors) {
    if (count < 1 || count > MOST_PROBES) {
      errors.add(
          unsupported("refuses " + setting + " of " + count, "Set it to a number from 1 to 10."));
    }
  }

  /** Each optional field also needs tags, since a tag marks the field as ours. */
  private void checkOptionalFields(Handling handling, List<Problem> errors) {
    var tls = handling.tls();
    var needs = new LinkedHashMap<String, Feature>();
    handling.headers().stream()
        .filter(name -> !name.equals(Handling.FORWARDED_FOR))
        .forEach(name -> needs.put(name.toLowerCase(Locale.ROOT), Feature.TAGS));
    needs.put(tls.sniCertificates().isEmpty() ? "" : "sni-container-refs", Feature.TAGS);
    needs.put(tls.versions().isEmpty() ? "" : "tls-versions", Feature.TLS_VERSIONS);
    needs.put(tls.ciphers().isEmpty() ? "" : "tls-ciphers", Feature.TLS_CIPHERS);
    needs.put(tls.alpnProtocols().isEmpty() ? "" : "alpn-protocols", Feature.ALPN);
    needs.put(handling.backendTls() ? "backend-tls" : "", Feature.BACKEND_TLS);
    needs.put(tls.clientCa().isEmpty() ? "" : "client-ca-secret", Feature.CLIENT_CERTIFICATES);
    needs.remove("");
    needs.forEach((name, feature) -> require(feature, "cannot apply " + name, name, errors));
  }

  private void require(Feature feature, String lack, String setting, List<Problem> errors) {
    if (!input.can(feature)) {
      errors.add(unsupported(lack, "Remove " + setting + "."));
    }
  }

  private Problem refusedListener(ListenerSpec spec) {
    var fix =
        switch (spec.protocol()) {
          case "TERMINATED_HTTPS" ->
              SecretUse.of(spec.handling().tls().certificate()).isPresent()
                  ? "Remove tls-secrets, and terminate TLS in the pods."
                  : "Set default-tls-container-ref to \"\", and terminate TLS in the pods.";
          case "HTTP" ->
              "Set %s to \"false\"."
                  .formatted(
                      String.join(" and ", spec.handling().headers()).toLowerCase(Locale.ROOT));
          default -> "Remove the port " + spec.key() + ".";
        };
    return unsupported("has no %s listeners".formatted(spec.protocol()), fix);
  }

  private String orVouch(String what) {
    return " If this cloud's provider does take it, add %s:%s to provider-features in cloud.conf."
        .formatted(input.provider(), Printable.line(what, 100));
  }

  private boolean refuses(Choice field, String value, Optional<String> actual) {
    return !input.capabilities().accepts(field, value) && !actual.equals(Optional.of(value));
  }

  private Problem unsupported(String lack, String fix) {
    return new Problem(Reason.UNSUPPORTED_SETTING, input.capabilities() + " " + lack + ".", fix);
  }
}
