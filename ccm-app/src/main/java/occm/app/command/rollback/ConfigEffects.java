package occm.app.command.rollback;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.GatedPod;
import occm.core.model.Service;
import occm.octavia.model.spec.Policy;
import occm.octavia.settings.LoadBalancerKeys;
import occm.octavia.settings.LoadBalancerSections;
import occm.octavia.settings.Policies;
import occm.octavia.settings.SettingsReader;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigKey;

/** What follows when upstream ignores the keys and sections of cloud.conf that it lacks. */
public record ConfigEffects(CloudConfig config) {
  private static final String ISOLATION = "namespace-isolation";
  private static final Effect NO_ISOLATION =
      new Effect(
          "Upstream has no namespace-isolation, so any Service could join another namespace's load balancer, or take an address that it kept.",
          "Limit load-balancer-id and spec.loadBalancerIP with an admission policy, or trust every namespace.");

  /** Those that lift a restriction, or change a load balancer. */
  public List<Effect> failures() {
    var found = new ArrayList<Effect>();
    new Policies(config).of(Optional.empty()).forEach(policy -> of(policy).ifPresent(found::add));
    if (isolates(true)) {
      found.add(NO_ISOLATION);
    }
    found.addAll(defaults());
    return found;
  }

  /** Isolation is on by default, so unless it was asked for it matters only among namespaces. */
  public List<Effect> warnings(List<Service> services) {
    var found = new ArrayList<Effect>();
    long namespaces =
        services.stream()
            .filter(Service::isOfTypeLoadBalancer)
            .map(service -> service.name().namespace())
            .distinct()
            .count();
    if (isolates(false) && namespaces > 1) {
      found.add(NO_ISOLATION);
    }
    if (config.section(LoadBalancerSections.SECTION).get(LoadBalancerKeys.READINESS_GATES)) {
      found.add(
          new Effect(
              "Upstream ignores readiness-gates, so a new pod that lists the gate "
                  + GatedPod.GATE
                  + " never becomes Ready.",
              "Remove the gate from every pod template."));
    }
    return found;
  }

  private boolean isolates(boolean explicitly) {
    var section = config.section(LoadBalancerSections.SECTION);
    return SettingsReader.ofCluster(config).namespaceIsolation()
        && explicitly
            == LoadBalancerSections.SECTION.keys().stream()
                .anyMatch(key -> key.name().equals(ISOLATION) && section.isSet(key));
  }

  /** The defaults for annotations, where upstream would arrive at another value. */
  private List<Effect> defaults() {
    var found = new ArrayList<Effect>();
    var general = config.section(LoadBalancerSections.SECTION);
    for (var key :
        LoadBalancerSections.CLASS.keys().stream().filter(ConfigKey::extension).toList()) {
      // Upstream reads some of these keys in [LoadBalancer], and none of them in a class.
      boolean known =
          LoadBalancerSections.SECTION.keys().stream()
              .anyMatch(one -> one.name().equals(key.name()) && !one.extension());
      Object upstreams = known ? general.get(key) : key.fallback();
      if (!general.get(key).equals(upstreams)) {
        found.add(AnnotationEffects.ofDefault("[LoadBalancer]", key.name()));
      }
      config
          .subsections(LoadBalancerSections.CLASS)
          .forEach(
              (name, section) -> {
                if (section.isSet(key) && !section.get(key).equals(upstreams)) {
                  found.add(
                      AnnotationEffects.ofDefault(
                          "[LoadBalancerClass \"" + name + "\"]", key.name()));
                }
              });
    }
    return found;
  }

  private static Optional<Effect> of(Policy policy) {
    var freedoms = new ArrayList<String>();
    switch (policy.requirement()) {
      case NOTHING -> {}
      case INTERNAL -> freedoms.add("be public");
      case SOURCE_RANGES, INTERNAL_OR_SOURCE_RANGES ->
          freedoms.add("open a public port to everyone");
    }
    var unlimited =
        Stream.of(
                Map.entry("subnet", policy.subnetIds()),
                Map.entry("floating network", policy.floatingNetworkIds()),
                Map.entry("flavor", policy.flavorIds()),
                Map.entry("certificate of the project", policy.certificateRefs()),
                Map.entry("source range", policy.sourceRanges()))
            .filter(list -> !list.getValue().isEmpty())
            .map(list -> "use any " + list.getKey());
    unlimited.forEach(freedoms::add);
    if (!policy.providers().isEmpty()) {
      freedoms.add("get cloud.conf's provider, listed or not");
    }
    return Optional.of(
            new Effect(
                "Upstream ignores [LoadBalancerPolicy \"%s\"], so a Service in its namespaces could %s."
                    .formatted(policy.name(), String.join(", or ", freedoms)),
                "Enforce that with an admission policy, and remove the section."))
        .filter(_ -> !freedoms.isEmpty());
  }
}
