package occm.octavia.faults;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.model.Service;
import occm.octavia.faults.ServiceEvent.Edit;
import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.GroundTruth.Creator;
import occm.octavia.faults.check.Setup;

/** The user, or the cloud's operator, does what a blocked Service's condition advises. */
record FollowFix(String service) implements Event {
  private static final Pattern ANNOTATE =
      Pattern.compile("annotate the Service with \\S+/(recreate|adopt): ([\\w.:-]*\\w)");

  /** The words by which a message names the settings of each field. */
  private static final Map<ServiceField, List<String>> NAMES =
      Map.ofEntries(
          Map.entry(ServiceField.UNKNOWN_CLASS, List.of("class")),
          Map.entry(ServiceField.FLAVOR, List.of("flavor-id")),
          Map.entry(ServiceField.HANDLING, List.of("proxy-protocol", "x-forwarded-for")),
          Map.entry(ServiceField.PORT_HANDLING, List.of("proxy-protocol", "x-forwarded-for")),
          Map.entry(ServiceField.TLS, List.of(DesiredService.CERTIFICATE, "PKCS12")),
          Map.entry(ServiceField.MONITOR, List.of("Remove enable-health-monitor")),
          Map.entry(ServiceField.METHOD, List.of("lb-method")),
          Map.entry(ServiceField.PORT_RANGES, List.of(DesiredService.RANGES)),
          Map.entry(ServiceField.BAD_SUFFIX, List.of("timeout-client-data")),
          Map.entry(
              ServiceField.TLS_OPTIONS, List.of(DesiredService.SNI, "tls-versions", "backend-tls")),
          Map.entry(ServiceField.HEADERS, List.of("x-forwarded-port", "x-forwarded-proto")),
          Map.entry(ServiceField.PROBE, List.of("health-monitor-type")),
          Map.entry(ServiceField.DUAL_STACK, List.of("dual-stack")),
          Map.entry(ServiceField.PROVIDER, List.of("lb-provider")),
          Map.entry(ServiceField.PROTECTION, List.of("deletion-protection")));

  @Override
  public void apply(Environment env) {
    var stored = env.kube.get(service);
    var condition = stored.condition().orElseThrow();
    var message = condition.message();
    if (message.contains("Remove adopt")) {
      env.kube.edit(service, draft -> draft.without("adopt"));
      return;
    }
    switch (condition.reason()) {
      case "LoadBalancerStuck", "LoadBalancerInError" ->
          new CloudEvent.OperatorRepairs().apply(env);
      case "Paused", "DriftDetected" -> reset(env, ServiceField.MODE);
      case "InvalidSetting",
          "UnsupportedSetting",
          "ReplacementRefused",
          "LoadBalancerSettingIgnored" ->
          correctSettings(env, message);
      case "CertificateMissing", "CertificateUnavailable", "CertificateUnusable" ->
          new Edit(
                  service,
                  message.contains(DesiredService.SNI)
                      ? ServiceField.TLS_OPTIONS
                      : ServiceField.TLS,
                  1)
              .apply(env);
      case "LoadBalancerSourceRangesIgnored" ->
          reset(env, ServiceField.RANGES, ServiceField.PORT_RANGES);
      case "PolicyViolation" -> comply(env, new DesiredService(stored), message);
      case "LoadBalancerFlavorIgnored" -> reset(env, ServiceField.FLAVOR);
      case "LoadBalancerTagsIgnored" -> reset(env, ServiceField.TAGS);
      case "LoadBalancerAffinityIgnored" -> reset(env, ServiceField.AFFINITY);
      case "LoadBalancerConnectionLimitIgnored" ->
          reset(env, ServiceField.CONNECTION_LIMIT, ServiceField.PORT_HANDLING);
      case "LoadBalancerStillPublic" -> new Edit(service, ServiceField.INTERNAL, 1).apply(env);
      case "NoMembers", "LoadBalancerWouldEmptyPool", "UnAvailableLoadBalancer" -> {
        reset(env, ServiceField.SELECTOR);
        if (message.contains("pods are ready")) {
          new PodEvent(service, 0, PodEvent.Change.READY).apply(env);
        }
        new NodeEvent.Label("a", NodeEvent.EXCLUDED, false).apply(env);
        new ByHand(service, ByHand.Change.RESTORE_WEIGHT).apply(env);
      }
      case "NoRouteToPods" -> reset(env, ServiceField.MEMBERS);
      case "LoadBalancerLocalWithoutMonitor" -> reset(env, ServiceField.LOCAL);
      case "LoadBalancerWouldStopAnother" ->
          Histories.ALL_SERVICES.forEach(other -> new Edit(other, ServiceField.MODE, 0).apply(env));
      case "Disabled" -> new ByHand(service, ByHand.Change.ENABLE_LISTENER).apply(env);
      case "LoadBalancerPortInUse" -> reset(env, ServiceField.PORTS);
      case "LoadBalancerShared" -> {
        if (message.contains("move the others off first")) {
          moveOthersOff(env, ServiceResources.of(env, service).orElseThrow().balancer().id());
        } else {
          env.kube.edit(
              service,
              draft ->
                  draft.without(
                      message.contains("Remove floating-ip")
                          ? DesiredService.FLOATING_IP
                          : "recreate"));
        }
      }
      case "LoadBalancerGroupConflict" -> resolveGroupConflict(env, stored);
      case "LoadBalancerNotInvited" -> obtainInvitation(env, stored, message);
      case "LoadBalancerNotFound", "LoadBalancerNotShareable" -> stopSharing(env);
      default -> {
        if (message.contains("PKCS12")) {
          new Edit(service, ServiceField.TLS, 1).apply(env);
        } else if (message.contains("Set floating-ip to a free")) {
          new AddressEvent.Pin(service, AddressEvent.To.USERS).apply(env);
        } else {
          annotateAsAdvised(env, stored, message);
        }
      }
    }
  }

  /** Only the settings that the message names are changed. */
  private void correctSettings(Environment env, String message) {
    if (message.contains("Set lb-provider to")) {
      new Edit(service, ServiceField.PROVIDER, 1).apply(env);
      return;
    }
    for (var field : ServiceField.values()) {
      if (NAMES.getOrDefault(field, List.of()).stream().anyMatch(message::contains)) {
        reset(env, field);
      }
    }
    if (message.contains(DesiredService.FLOATING_IP)) {
      new AddressEvent.Pin(service, AddressEvent.To.NOTHING).apply(env);
    }
    if (message.contains("It is tried again after any change")) {
      env.kube.edit(service, draft -> draft.without("recreate"));
    }
    annotateAsAdvised(env, env.kube.get(service), message);
    if (message.contains("port-id")) {
      env.kube.edit(service, draft -> draft.without("port-id"));
    }
    if (message.contains("openstack-internal-load-balancer")) {
      new Edit(service, ServiceField.INTERNAL, 1).apply(env);
    }
    if (message.contains("Add a range of that family")) {
      reset(env, ServiceField.PORT_RANGES);
      env.kube.edit(service, draft -> draft.from("192.0.2.0/24", "2001:db8::/32"));
    }
    if (message.contains(ServiceEvent.ID)) {
      stopSharing(env);
    }
  }

  /** Where ranges cannot help, or are another Service's to set, the operator lifts the policy. */
  private void comply(Environment env, DesiredService desired, String message) {
    if (message.contains("Use ranges within")
        || (message.contains("loadBalancerSourceRanges") && !desired.isRestrictedThroughout())) {
      reset(env, ServiceField.PORT_RANGES);
      env.kube.edit(service, draft -> draft.from(Setup.POLICY_RANGES.toArray(String[]::new)));
    } else {
      List.copyOf(env.truth.policed)
          .forEach(name -> new TenantEvent.Police(name, false).apply(env));
    }
  }

  /** An owner cannot take its load balancer from the others, so they are the ones to leave. */
  private void resolveGroupConflict(Environment env, Service stored) {
    var desired = new DesiredService(stored);
    env.facts()
        .targetOf(desired)
        .filter(balancer -> env.facts().owns(desired, balancer))
        .ifPresentOrElse(own -> moveOthersOff(env, own.id()), () -> stopSharing(env));
  }

  private void obtainInvitation(Environment env, Service stored, String message) {
    var desired = new DesiredService(stored);
    var inviters =
        Histories.ALL_SERVICES.stream()
            .filter(
                other -> message.contains("another namespace") && !message.contains("remove adopt"))
            .flatMap(other -> ServiceEvent.live(env, other).stream())
            .map(DesiredService::new)
            .filter(
                other ->
                    !other.namespace().equals(desired.namespace())
                        && !other.annotation("share-with").equals("*"))
            .toList();
    if (!inviters.isEmpty()) {
      inviters.forEach(other -> new TenantEvent.Invite(other.name(), "*").apply(env));
    } else if (message.contains("remove adopt")) {
      new CloudEvent.OperatorRepairs().apply(env);
      new TenantEvent.OperatorInvites(service).apply(env);
    } else if (message.contains("choose another address")) {
      new AddressEvent.Pin(service, AddressEvent.To.NOTHING).apply(env);
      env.kube.edit(service, draft -> draft.at(""));
      env.truth.moving.add(stored.uid());
    } else {
      stopSharing(env);
    }
  }

  private void moveOthersOff(Environment env, String id) {
    Histories.ALL_SERVICES.stream()
        .filter(other -> !other.equals(service) && env.kube.find(other).isPresent())
        .filter(
            other ->
                env.facts().balancersOf(new DesiredService(env.kube.get(other))).stream()
                    .anyMatch(balancer -> balancer.id().equals(id)))
        .forEach(
            other -> {
              if (new DesiredService(env.kube.get(other)).reason().equals("LoadBalancerNotOurs")) {
                // It can have no load balancer of its own under this name.
                new ServiceEvent.Delete(other).apply(env);
              } else {
                new FollowFix(other).stopSharing(env);
              }
            });
  }

  private void stopSharing(Environment env) {
    if (!new DesiredService(env.kube.get(service)).group().isEmpty()) {
      new TenantEvent.Leave(service).apply(env);
      return;
    }
    if (env.truth.annotationsWereStripped
        && new DesiredService(env.kube.get(service)).annotation("load-balancer-address").isEmpty()
        && !env.kube.get(service).ingress().isEmpty()) {
      // A guest without load-balancer-address stays where it is. See the suite's limits.
      new ServiceEvent.Delete(service).apply(env);
      return;
    }
    new ServiceEvent.Unshare(service).apply(env);
    env.kube.edit(service, draft -> draft.without(ServiceEvent.ID));
  }

  private void annotateAsAdvised(Environment env, Service stored, String message) {
    var advice = ANNOTATE.matcher(message);
    if (!advice.find()) {
      if (message.contains("spec.loadBalancerIP")) {
        env.kube.edit(service, draft -> draft.at(""));
        env.truth.moving.add(stored.uid());
      }
      return;
    }
    var value = advice.group(2);
    if (message.contains("move the other Services off it")) {
      moveOthersOff(env, value);
    }
    if (advice.group(1).equals("recreate")) {
      env.truth.moving.add(stored.uid());
    } else if (env.truth.creatorOf(value) != Creator.HOME) {
      // The advice for another cluster's load balancer is to rename the Service.
      return;
    }
    if (advice.group(1).equals("adopt")) {
      env.truth.holders.replace(value, stored.uid());
      // This is what adopt --apply does, and it needs a load balancer that takes a write.
      new CloudEvent.OperatorRepairs().apply(env);
      CloudState.of(env.cloud)
          .balancer(value)
          .ifPresent(
              balancer -> new OpenStackUser(env).tag(balancer, "occm_adopt_" + stored.uid()));
    }
    env.kube.edit(service, draft -> draft.with(advice.group(1), value));
  }

  private void reset(Environment env, ServiceField... fields) {
    Stream.of(fields).forEach(field -> new Edit(service, field, 0).apply(env));
  }
}
