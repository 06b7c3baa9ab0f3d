package occm.app.command.rollback;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.core.model.Service;
import occm.octavia.settings.SettingsReader;

/** What follows when upstream ignores an annotation, or a default for it in cloud.conf. */
public final class AnnotationEffects {
  private static final String PREFIX = "loadbalancer.openstack.org/";

  private static final String RANGES = "load-balancer-source-ranges";

  private static final String PODS_END_TLS = "Let the pods terminate TLS first.";
  private static final Effect TLS_OPTION =
      new Effect(
          "once it replaces the listener, the new one has Octavia's default versions, ciphers and ALPN protocols",
          "Remove it, if the defaults will do. Otherwise let the pods terminate TLS first.");
  private static final Effect BACKEND_CA =
      new Effect(
          "once it replaces the pool, nothing verifies the pods' certificates", PODS_END_TLS);
  private static final Effect HEADER =
      new Effect(
          "the pods stop getting that header once it replaces the listener, which it does at once unless x-forwarded-for or a certificate is set",
          "Make the pods work without the header, and remove it.");
  private static final Effect PROBE =
      new Effect(
          "it deletes the monitor, or with enable-health-monitor may replace it by its own kind, and members that fail your probe get traffic again",
          "Set enable-health-monitor, and remove it.");

  /** By the annotation's name. Each cause completes "so". */
  private static final Map<String, Effect> EFFECTS =
      Map.ofEntries(
          entry(
              "dual-stack",
              new Effect(
                  "it publishes one address and closes the other, and if IPv6 comes first it deletes the floating IP",
                  "Put IPv4 first in spec.ipFamilies, and give IPv6 a Service of its own.")),
          entry(
              "lb-provider",
              new Effect(
                  "it assumes cloud.conf's provider, and if that is another the Service fails and its members stop following the Nodes",
                  "Remove it, and use recreate.")),
          entry(
              "floating-ip",
              new Effect(
                  "a load balancer that it builds anew gets another address",
                  "Put the address in spec.loadBalancerIP instead.")),
          entry(
              "deletion-protection",
              new Effect(
                  "deleting the Service deletes the load balancer",
                  "Remove it, and set keep-floatingip to save the address.")),
          entry("x-forwarded-port", HEADER),
          entry("x-forwarded-proto", HEADER),
          entry(
              "sni-container-refs",
              new Effect(
                  "once it replaces the listener, every client gets the default certificate",
                  "Put all the names in the default certificate, and remove it.")),
          entry("tls-versions", TLS_OPTION),
          entry("tls-ciphers", TLS_OPTION),
          entry("alpn-protocols", TLS_OPTION),
          entry(
              "backend-tls",
              new Effect("once it replaces the pool, the pods are sent plain HTTP", PODS_END_TLS)),
          entry("backend-ca-ref", BACKEND_CA),
          entry("backend-ca-secret", BACKEND_CA),
          entry(
              "tls-secrets",
              new Effect(
                  "no certificate is renewed, and without default-tls-container-ref it replaces the listener by one that terminates no TLS and lets plain text through to the pods",
                  "Store the certificate in Barbican yourself, and name it in default-tls-container-ref instead.")),
          entry(
              "client-ca-secret",
              new Effect(
                  "the authority is never renewed, and once it replaces the listener any client may connect without a certificate",
                  "Let the pods verify clients first, or limit spec.loadBalancerSourceRanges.")),
          entry("health-monitor-type", PROBE),
          entry("health-monitor-url-path", PROBE),
          entry("health-monitor-expected-codes", PROBE),
          entry(
              "health-monitor-port",
              new Effect(
                  "the probed port gets a listener that clients can reach, and it stops being probed once upstream writes the members",
                  "Take that port out of spec.ports, and remove it.")),
          entry(
              "ip-mode",
              new Effect(
                  "it publishes ipMode Proxy only with proxy-protocol, and with VIP the cluster's own clients bypass the load balancer",
                  "Set hostname if they must go through it, and remove ip-mode.")),
          entry(
              "members",
              new Effect(
                  "the Nodes replace the pods as members, and a port without a node port gets an empty pool",
                  "Allocate node ports, and remove it.")),
          entry(
              "group",
              new Effect(
                  "no new Service joins the load balancer, and an internal group's guests fail and their members stop following the Nodes",
                  "Give the guests of an internal group load balancers of their own.")),
          entry(
              "region",
              new Effect(
                  "a load balancer outside the region of [Global] is left behind, and another is built there with a new address",
                  "Move the Service to that region, or delete it.")));

  private AnnotationEffects() {}

  public static List<Effect> of(Service service) {
    return SettingsReader.ignoredByUpstream(service.annotations()).stream()
        .flatMap(annotation -> of(annotation, service).stream())
        .map(effect -> effect.of(service))
        .toList();
  }

  /** For a key of cloud.conf that gives an annotation its default. */
  static Effect ofDefault(String header, String key) {
    var lead =
        "Upstream ignores %s %s, so for each Service that relies on it, ".formatted(header, key);
    if (!SettingsReader.ignoredByUpstream(Map.of(PREFIX + key, "")).isEmpty()) {
      var effect = EFFECTS.getOrDefault(key, unknown());
      return new Effect(lead + effect.cause() + ".", effect.fix());
    }
    var cause =
        switch (key) {
          case RANGES -> "the ports open to everyone.";
          case "proxy-protocol" ->
              "the pools are replaced, and the pods stop getting the PROXY header.";
          case "x-forwarded-for" ->
              "the listeners are replaced, and the pods stop getting that header.";
          case "default-tls-container-ref" ->
              "the listeners get the certificate of [LoadBalancer], or else stop terminating TLS.";
          default -> "the setting goes back to upstream's default.";
        };
    return new Effect(lead + cause, "Put the annotation on those Services, and remove the key.");
  }

  private static Optional<Effect> of(String annotation, Service service) {
    var parts = annotation.substring(annotation.indexOf('/') + 1).split("\\.", 2);
    var lead = "upstream ignores " + annotation + ", so ";
    var value = service.annotations().getOrDefault(annotation, "").strip();
    if (parts.length == 2
        && SettingsReader.ignoredByUpstream(Map.of(plainOf(annotation), "")).isEmpty()) {
      return Optional.of(
          new Effect(
              lead + onPort(parts[0], parts[1], plainOf(annotation), service) + ".",
              "Move that port to a Service of its own."));
    }
    // These ask for what upstream does anyway.
    if (value.isEmpty()
        || value.equalsIgnoreCase("false")
        || (parts[0].equals("members") && value.equalsIgnoreCase("nodes"))) {
      return Optional.empty();
    }
    var effect = EFFECTS.getOrDefault(parts[0], unknown());
    return Optional.of(new Effect(lead + effect.cause() + ".", effect.fix()));
  }

  /** For a suffix on an annotation that upstream knows. */
  private static String onPort(String name, String suffix, String plain, Service service) {
    var port =
        "port "
            + service.spec().ports().stream()
                .filter(one -> one.name().equals(suffix))
                .map(one -> Integer.toString(one.port()))
                .findFirst()
                .orElse(suffix);
    var value = service.annotations().getOrDefault(plain, "").strip();
    if (name.equals(RANGES)) {
      var ranges =
          service.spec().sourceRanges().isEmpty()
              ? value
              : String.join(",", service.spec().sourceRanges());
      return port
          + (ranges.isEmpty() || ranges.matches("(.*[, ])?(0\\.0\\.0\\.0|::)/0\\b.*")
              ? " opens to everyone"
              : " admits " + ranges + " instead");
    }
    boolean replaces =
        Set.of("proxy-protocol", "x-forwarded-for", "default-tls-container-ref").contains(name);
    return port
        + (value.isEmpty()
            ? " gets the default for " + name
            : " gets %s \"%s\"".formatted(name, value))
        + (replaces ? ", and its connections are cut if that changes its protocol" : "");
  }

  private static String plainOf(String suffixed) {
    return suffixed.substring(0, suffixed.lastIndexOf('.'));
  }

  private static Effect unknown() {
    return new Effect(
        "it treats the load balancer as if that were not set",
        "Remove it, and check that the Service still works.");
  }
}
