package occm.octavia.faults;

import java.util.Map;
import java.util.regex.Pattern;
import occm.core.model.Service;
import occm.octavia.faults.ServiceEvent.Edit;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.GroundTruth.Creator;

/** The user, or the cloud's operator, does what a blocked Service's condition advises. */
record FollowFix(String service) implements Event {
  private static final Pattern ANNOTATE =
      Pattern.compile("annotate the Service with \\S+/(recreate|adopt): ([\\w.:-]*\\w)");

  @Override
  public void apply(Environment env) {
    var stored = env.kube.get(service);
    var condition = stored.condition().orElseThrow();
    var message = condition.message();
    switch (condition.reason()) {
      case "LoadBalancerStuck", "LoadBalancerInError" ->
          new CloudEvent.OperatorRepairs().apply(env);
      case "Paused", "DriftDetected" -> reset(env, ServiceField.MODE);
      case "InvalidSetting", "UnsupportedSetting", "ReplacementRefused" ->
          correctSettings(env, message);
      case "CertificateMissing", "CertificateUnavailable", "CertificateUnusable" ->
          new Edit(service, ServiceField.TLS, 1).apply(env);
      case "LoadBalancerSourceRangesIgnored" -> reset(env, ServiceField.RANGES);
      case "LoadBalancerFlavorIgnored" -> reset(env, ServiceField.FLAVOR);
      case "LoadBalancerTagsIgnored" -> reset(env, ServiceField.TAGS);
      case "LoadBalancerAffinityIgnored" -> reset(env, ServiceField.AFFINITY);
      case "LoadBalancerConnectionLimitIgnored" -> reset(env, ServiceField.CONNECTION_LIMIT);
      case "LoadBalancerStillPublic" -> new Edit(service, ServiceField.INTERNAL, 1).apply(env);
      case "NoMembers", "UnAvailableLoadBalancer" -> {
        reset(env, ServiceField.SELECTOR);
        new NodeEvent.Label("a", NodeEvent.EXCLUDED, false).apply(env);
        new ByHand(service, ByHand.Change.RESTORE_WEIGHT).apply(env);
      }
      case "Disabled" -> new ByHand(service, ByHand.Change.ENABLE_LISTENER).apply(env);
      case "LoadBalancerPortInUse" -> reset(env, ServiceField.PORTS);
      case "LoadBalancerShared" -> env.kube.edit(service, draft -> draft.without("recreate"));
      case "LoadBalancerNotFound", "LoadBalancerNotShareable" -> stopSharing(env);
      default -> {
        if (message.contains("PKCS12")) {
          new Edit(service, ServiceField.TLS, 1).apply(env);
        } else {
          annotateAsAdvised(env, stored, message);
        }
      }
    }
  }

  /** Only the settings that the message names are changed. */
  private void correctSettings(Environment env, String message) {
    Map.of(
            "class", ServiceField.UNKNOWN_CLASS,
            "flavor-id", ServiceField.FLAVOR,
            "proxy-protocol", ServiceField.HANDLING,
            "x-forwarded-for", ServiceField.HANDLING,
            "default-tls-container-ref", ServiceField.TLS,
            "PKCS12", ServiceField.TLS,
            "lb-method", ServiceField.METHOD)
        .entrySet()
        .stream()
        .filter(setting -> message.contains(setting.getKey()))
        .map(Map.Entry::getValue)
        .sorted()
        .forEach(field -> reset(env, field));
    if (message.contains("port-id")) {
      env.kube.edit(service, draft -> draft.without("port-id"));
    }
    if (message.contains("openstack-internal-load-balancer")) {
      new Edit(service, ServiceField.INTERNAL, 1).apply(env);
    }
    if (message.contains("Add a range of that family")) {
      env.kube.edit(service, draft -> draft.from("192.0.2.0/24", "2001:db8::/32"));
    }
    if (message.contains(ServiceEvent.ID)) {
      stopSharing(env);
    }
  }

  private void stopSharing(Environment env) {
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
      Histories.SERVICES.stream()
          .filter(other -> !other.equals(service) && env.kube.find(other).isPresent())
          .filter(
              other ->
                  ServiceResources.of(env, other)
                      .filter(found -> found.balancer().id().equals(value))
                      .isPresent())
          .forEach(other -> new FollowFix(other).stopSharing(env));
    }
    if (advice.group(1).equals("recreate")) {
      env.truth.moving.add(stored.uid());
    } else if (env.truth.creatorOf(value) != Creator.HOME) {
      // The advice for another cluster's load balancer is to rename the Service.
      return;
    }
    env.kube.edit(service, draft -> draft.with(advice.group(1), value));
  }

  private void reset(Environment env, ServiceField field) {
    new Edit(service, field, 0).apply(env);
  }
}
