package occm.app.command.check;

import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.app.command.access.Connections;
import occm.app.command.access.RegionConnection;
import occm.app.command.access.RegionFailures;
import occm.app.command.plan.ServicePreview;
import occm.app.command.plan.ServicePreviews;
import occm.app.command.rollback.AnnotationEffects;
import occm.app.command.rollback.CloudEffects;
import occm.app.command.rollback.ConfigEffects;
import occm.app.command.rollback.Effect;
import occm.app.command.rollback.GateEffects;
import occm.app.command.terminal.Report;
import occm.app.flags.Flags;
import occm.app.wiring.Controllers;
import occm.core.model.ClusterView;
import occm.core.model.Service;
import occm.core.model.ServiceClasses;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.safety.Mode;
import occm.octavia.cloud.read.Snapshot;
import occm.octavia.plan.check.SpecValidator;
import occm.octavia.reconcile.PlanLoader;
import occm.octavia.service.ServedClasses;
import occm.octavia.service.ServiceSpecs;
import occm.octavia.settings.ServiceSettings;
import occm.openstack.config.ConfigWarning;
import occm.openstack.config.GlobalKeys;
import occm.openstack.config.MetadataKeys;

/** What upstream's controller would refuse, ignore or read differently. */
record RollbackCheck(Connections connections, Optional<ClusterView> cluster, boolean cloudAnswers) {
  void run(Check check) {
    var config = new ConfigEffects(connections.config());
    var breaks =
        Stream.of(
                flags(),
                files(),
                config.failures().stream(),
                classes(),
                regions(),
                annotations(),
                cluster.stream().flatMap(listed -> GateEffects.of(listed).stream()))
            .flatMap(effects -> effects)
            .collect(toCollection(ArrayList::new));
    try {
      cluster.filter(_ -> cloudAnswers).ifPresent(listed -> breaks.addAll(loadBalancers(listed)));
    } catch (ProblemException failure) {
      breaks.add(
          new Effect(
              "The load balancers were not checked. " + failure.problem().cause(),
              failure.problem().fix()));
    }
    breaks.forEach(effect -> check.fail(effect.cause(), effect.fix()));
    config.warnings(services()).forEach(effect -> check.warn(effect.cause(), effect.fix()));
    if (!connections.flags().isGiven(Flags.CLOUD_PROVIDER)) {
      check.warn(
          "Upstream would not start without --cloud-provider=openstack.",
          "Check that the controller's arguments have it.");
    }
    var ignored = new ArrayList<String>();
    for (var spec :
        Stream.concat(
                Stream.of(GlobalKeys.SECTION, MetadataKeys.SECTION), Controllers.SECTIONS.stream())
            .toList()) {
      spec.keys().stream()
          .filter(key -> key.extension() && connections.config().section(spec).isSet(key))
          .forEach(key -> ignored.add("[" + spec.name() + "] " + key.name()));
    }
    if (!ignored.isEmpty()) {
      check.warn("Upstream ignores " + String.join(", ", ignored) + ".", "");
    }
    if (breaks.isEmpty()) {
      check.pass(
          "upstream would accept the files"
              + (cluster.isEmpty()
                  ? " and the given flags"
                  : ", the given flags and the Services"));
    }
  }

  private Stream<Effect> flags() {
    return connections.flags().givenYetRefusedUpstream().stream()
        .map(flag -> new Effect("Upstream would not start with " + flag + ".", "Remove it."));
  }

  private Stream<Effect> files() {
    var inFiles =
        connections.cloud().warnings().stream()
            .filter(warning -> warning.upstream() != ConfigWarning.Upstream.AGREES)
            .map(warning -> new Effect(warning.message(), ""));
    return Stream.concat(inFiles, ignoredMode("[Global]", connections.cloud().mode()));
  }

  private Stream<Effect> classes() {
    var ours = ServedClasses.read(connections.config());
    return services().stream()
        .filter(service -> ours.serves(service) != ServiceClasses.DEFAULT.serves(service))
        .map(
            service ->
                ours.serves(service)
                    ? new Effect(
                        "Service %s: upstream serves no loadBalancerClass, so the members would stop following the Nodes."
                            .formatted(service.name()),
                        "Make the Service again without a class.")
                    : new Effect(
                        "Service %s: upstream ignores load-balancer-class-only, and would give it a load balancer."
                            .formatted(service.name()),
                        "Make the Service again with the class of the controller that serves it."));
  }

  private Stream<Effect> regions() {
    return connections.config().regions().keySet().stream()
        .map(
            name ->
                new Effect(
                    "Upstream ignores [Region \"%s\"]. It would delete that region's Nodes that are not Ready, unless their provider IDs name it, and build its load balancers anew in the region of [Global]."
                        .formatted(name),
                    "Remove the region's Services and Nodes first."));
  }

  private Stream<Effect> annotations() {
    return services().stream()
        .filter(ServiceClasses.DEFAULT::serves)
        .flatMap(
            service -> {
              var settings = ServiceSpecs.settingsOf(service, connections.config());
              var respelt =
                  settings.warnings().stream()
                      .filter(
                          warning -> warning.reason() == Reason.LOAD_BALANCER_ANNOTATION_RESPELT);
              var misread =
                  Stream.concat(
                          respelt,
                          SpecValidator.tcpOnlyWarning(ServiceSpecs.listenersOf(service, settings))
                              .stream())
                      .map(
                          warning ->
                              new Effect(
                                  "Service " + service.name() + ": " + warning.cause(),
                                  warning.fix()));
              return Stream.of(
                      misread,
                      AnnotationEffects.of(service).stream(),
                      selector(service, settings),
                      ignoredMode("Service " + service.name(), settings.mode()))
                  .flatMap(effects -> effects);
            });
  }

  private static Stream<Effect> selector(Service service, ServiceSettings settings) {
    return settings.effective().stream()
        .filter(one -> one.name().equals("node-selector") && one.value().matches(".*(!|==|\\().*"))
        .limit(1)
        .map(
            one ->
                new Effect(
                    "Service %s: upstream would match no Node to node-selector \"%s\", and empty the pools."
                        .formatted(service.name(), one.value()),
                    "Label the Nodes, and select them with key=value or key alone."));
  }

  private static Stream<Effect> ignoredMode(String where, Mode mode) {
    return Stream.of(mode)
        .filter(set -> set != Mode.REPAIR)
        .map(
            set ->
                new Effect(
                    "%s has the mode %s, but upstream has no mode, and would make every change that is held back."
                        .formatted(where, Report.word(set)),
                    "Run plan to see those changes."));
  }

  private List<Effect> loadBalancers(ClusterView listed) {
    var loaders = new HashMap<RegionConnection, PlanLoader>();
    var previews =
        new ServicePreviews(
            connections,
            listed,
            region ->
                loaders.computeIfAbsent(
                    region,
                    _ -> new PlanLoader(region.clients(), Snapshot.take(region.clients()))));
    var failures = new RegionFailures();
    var effects = new ArrayList<Effect>();
    for (var service : services().stream().filter(ServiceClasses.DEFAULT::serves).toList()) {
      previews
          .of(service, failures)
          .flatMap(ServicePreview::dryRun)
          .ifPresent(dryRun -> effects.addAll(new CloudEffects(service, dryRun.plan()).all()));
    }
    failures.byRegion().values().forEach(why -> effects.add(new Effect(why.cause(), why.fix())));
    return effects;
  }

  private List<Service> services() {
    return cluster.map(ClusterView::services).orElse(List.of());
  }
}
