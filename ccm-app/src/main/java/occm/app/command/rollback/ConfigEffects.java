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
import occm.octavia.settings.Policies;
import occm.octavia.settings.SettingsReader;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigSection;
import occm.openstack.config.SectionSpec;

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
    found.addAll(
        defaults(
            "[LoadBalancer]", LoadBalancerKeys.SECTION, config.section(LoadBalancerKeys.SECTION)));
    config
        .subsections(LoadBalancerKeys.CLASS)
        .forEach(
            (name, section) ->
                found.addAll(
                    defaults(
                        "[LoadBalancerClass \"" + name + "\"]", LoadBalancerKeys.CLASS, section)));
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
    if (config.section(LoadBalancerKeys.SECTION).get(LoadBalancerKeys.READINESS_GATES)) {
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
    var section = config.section(LoadBalancerKeys.SECTION);
    return SettingsReader.ofCluster(config).namespaceIsolation()
        && explicitly
            == LoadBalancerKeys.SECTION.keys().stream()
                .anyMatch(key -> key.name().equals(ISOLATION) && section.isSet(key));
  }

  static List<Effect> defaults(String header, SectionSpec spec, ConfigSection section) {
    return spec.keys().stream()
        .filter(key -> key.extension() && !section.get(key).equals(key.fallback()))
        // This switch is named like the annotation that it allows, and is no default for it.
        .filter(key -> !key.name().equals("tls-secrets"))
        .flatMap(key -> AnnotationEffects.ofDefault(header, key.name()).stream())
        .toList();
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
