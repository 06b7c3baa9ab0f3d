package occm.app.command.check;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import occm.app.command.access.Connections;
import occm.app.command.terminal.Report;
import occm.app.flags.Flags;
import occm.app.wiring.Controllers;
import occm.core.model.Service;
import occm.core.model.ServiceClasses;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.safety.Mode;
import occm.octavia.plan.check.SpecValidator;
import occm.octavia.service.ServedClasses;
import occm.octavia.service.ServiceSpecs;
import occm.octavia.settings.ServiceSettings;
import occm.octavia.settings.SettingsReader;
import occm.openstack.config.ConfigWarning;
import occm.openstack.config.GlobalKeys;
import occm.openstack.config.MetadataKeys;

/** What upstream's controller would refuse or read differently. */
record RollbackCheck(Connections connections, List<Service> services) {
  void run(Check check) {
    var breaks =
        Stream.of(flags(), files(), classes(), regions(), annotations())
            .flatMap(problems -> problems)
            .toList();
    breaks.forEach(check::fail);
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
              + (services.isEmpty()
                  ? " and the given flags"
                  : ", the given flags and the Services"));
    }
  }

  private Stream<Problem> flags() {
    return connections.flags().givenYetRefusedUpstream().stream()
        .map(flag -> problem("Upstream would not start with " + flag + ".", "Remove it."));
  }

  private Stream<Problem> files() {
    var inFiles =
        connections.cloud().warnings().stream()
            .filter(warning -> warning.upstream() != ConfigWarning.Upstream.AGREES)
            .map(warning -> problem(warning.message(), ""));
    return Stream.concat(inFiles, ignoredMode("[Global]", connections.cloud().mode()));
  }

  private Stream<Problem> classes() {
    var ours = ServedClasses.read(connections.config());
    return services.stream()
        .filter(service -> ours.serves(service) != ServiceClasses.DEFAULT.serves(service))
        .map(
            service ->
                ours.serves(service)
                    ? problem(
                        "Service %s: upstream serves no loadBalancerClass, so the members would stop following the Nodes."
                            .formatted(service.name()),
                        "Make the Service again without a class.")
                    : problem(
                        "Service %s: upstream ignores load-balancer-class-only, and would give it a load balancer."
                            .formatted(service.name()),
                        "Make the Service again with the class of the controller that serves it."));
  }

  private Stream<Problem> regions() {
    return connections.config().regions().keySet().stream()
        .map(
            name ->
                problem(
                    "Upstream ignores [Region \"%s\"]. It would delete that region's Nodes that are not Ready, unless their provider IDs name it, and build its load balancers anew in the region of [Global]."
                        .formatted(name),
                    "Remove the region's Services and Nodes first."));
  }

  private Stream<Problem> annotations() {
    return services.stream()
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
                              problem(
                                  "Service " + service.name() + ": " + warning.cause(),
                                  warning.fix()));
              return Stream.of(
                      misread,
                      ownAnnotations(service),
                      selector(service, settings),
                      ignoredMode("Service " + service.name(), settings.mode()))
                  .flatMap(problems -> problems);
            });
  }

  private static Stream<Problem> selector(Service service, ServiceSettings settings) {
    return settings.effective().stream()
        .filter(one -> one.name().equals("node-selector") && one.value().matches(".*(!|==|\\().*"))
        .limit(1)
        .map(
            one ->
                problem(
                    "Service %s: upstream would match no Node to node-selector \"%s\", and empty the pools."
                        .formatted(service.name(), one.value()),
                    "Label the Nodes, and select them with key=value or key alone."));
  }

  private static Stream<Problem> ownAnnotations(Service service) {
    return Stream.of(SettingsReader.ignoredByUpstream(service.annotations()))
        .filter(names -> !names.isEmpty())
        .map(
            names ->
                problem(
                    "Service %s: upstream ignores %s."
                        .formatted(service.name(), String.join(", ", names)),
                    "The guide of each says what upstream would do to the load balancer."));
  }

  private static Stream<Problem> ignoredMode(String where, Mode mode) {
    return Stream.of(mode)
        .filter(set -> set != Mode.REPAIR)
        .map(
            set ->
                problem(
                    "%s has the mode %s, but upstream has no brake."
                        .formatted(where, Report.word(set)),
                    "Run plan to see what is held back."));
  }

  private static Problem problem(String cause, String fix) {
    return new Problem(Reason.ROLLBACK, cause, fix);
  }
}
