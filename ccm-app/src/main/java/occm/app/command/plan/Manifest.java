package occm.app.command.plan;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.app.flags.FlagException;
import occm.core.kube.ServiceRecords;
import occm.core.model.ClusterView;
import occm.core.model.Service;
import occm.core.model.ServicePort;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.text.Printable;
import occm.octavia.model.stored.StateAnnotation;
import occm.openstack.access.Host;
import occm.openstack.config.TextFile;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLAnchorReplayingFactory;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * A Service that has not been applied yet.
 *
 * @param spec as written, to tell what the API server would fill in
 */
record Manifest(Service written, JsonNode spec) {
  // Placeholders for node ports that Kubernetes has not allocated yet. They are above every real
  // port, so that the output can replace them with "<new>".
  private static final int FIRST_STAND_IN = 9_900_000;
  private static final Pattern STAND_IN = Pattern.compile("(?<=/| port )99\\d{5}\\b");

  // The default factory reads an alias as the name of its anchor.
  private static final YAMLMapper YAML = new YAMLMapper(new YAMLAnchorReplayingFactory());

  /** Passes over objects of other kinds, and throws if there is no Service. */
  static List<Manifest> read(String file, String namespace) {
    if (file.isEmpty()) {
      throw new FlagException(
          "The flag -f names no file.", "Give a manifest, or - for standard input.");
    }
    var name = file.equals("-") ? "Standard input" : file;
    var text =
        TextFile.read(Host.current().path(file.equals("-") ? "/dev/stdin" : file, "-f"), "-f")
            .text();
    try (var documents = YAML.readerFor(JsonNode.class).<JsonNode>readValues(text)) {
      var manifests =
          documents.readAll().stream()
              .flatMap(
                  document ->
                      document.path("kind").asString("").endsWith("List")
                          ? document.path("items").valueStream()
                          : Stream.of(document))
              .filter(object -> isService(object, name))
              .map(object -> parse(object, namespace, name))
              .toList();
      if (manifests.isEmpty()) {
        throw invalid(
            name + " holds no Service.", "Check that each has apiVersion: v1 and kind: Service.");
      }
      return manifests;
    } catch (JacksonException malformed) {
      // The parser's message quotes the file, which may hold Secrets too.
      var where = malformed.getLocation();
      throw invalid(
          name
              + " is not valid YAML or JSON"
              + (where == null || where.getLineNr() < 1
                  ? "."
                  : ", near line " + where.getLineNr() + "."),
          "Look there and above for an open quote, a tab, a no-break space or a Markdown fence.");
    }
  }

  /** Other API groups, such as Knative's, have a kind Service too. */
  private static boolean isService(JsonNode object, String file) {
    var kind = object.path("kind").asString("");
    var version = object.path("apiVersion").asString("");
    if (kind.equals("Service") && version.equals("v1")) {
      return true;
    }
    boolean meantAsOne =
        kind.equalsIgnoreCase("Service")
            || object.at("/spec/type").asString("").equals("LoadBalancer");
    if (meantAsOne && !version.contains("/")) {
      throw invalid(
          "%s: %s looks like a Service, but Kubernetes would not take it as one."
              .formatted(
                  file, Printable.line(object.at("/metadata/name").asString("an object"), 80)),
          "Give it exactly apiVersion: v1 and kind: Service.");
    }
    return false;
  }

  private static Manifest parse(JsonNode object, String namespace, String file) {
    var name = Printable.line(object.at("/metadata/name").asString(""), 80);
    if (name.isEmpty()) {
      throw invalid(file + " has a Service without a name.", "Set metadata.name.");
    }
    object
        .at("/metadata/annotations")
        .forEachEntry(
            (key, value) -> {
              if (!value.isString() && !value.isNull()) {
                throw invalid(
                    "%s: the annotation %s of Service %s is not text, so Kubernetes would refuse it."
                        .formatted(file, key, name),
                    "Put its value in quotes.");
              }
            });
    var subject = file + ": Service " + name;
    var validator = new ManifestValidator(subject);
    validator.checkValues(object);
    validator.checkFields(object);
    if (object.at("/metadata/namespace").asString("").isEmpty()) {
      object.withObjectProperty("metadata").put("namespace", namespace);
    }
    try {
      return new Manifest(ServiceRecords.from(object), object.path("spec"));
    } catch (DateTimeParseException _) {
      throw invalid(
          subject + " has a metadata.creationTimestamp that is not a time.", "Remove it.");
    }
  }

  /**
   * The Service as it would be after kubectl apply. An existing one keeps its UID, status and
   * allocated node ports.
   */
  Service asApplied(ClusterView cluster) {
    var live = cluster.service(written.name());
    var annotations = new HashMap<String, String>();
    live.ifPresent(old -> annotations.putAll(old.annotations()));
    annotations
        .keySet()
        .retainAll(Stream.of(StateAnnotation.values()).map(StateAnnotation::annotation).toList());
    annotations.keySet().removeAll(written.annotations().keySet());
    int annotationBytes = Service.bytesOf(annotations) + written.annotationBytes();
    annotations.putAll(written.annotations());
    return new Service(
        written.name(),
        live.map(Service::uid).orElse("<uid>"),
        "",
        live.map(Service::created).orElse(Instant.MAX),
        live.filter(Service::deleting).isPresent(),
        live.map(Service::finalizers).orElse(List.of()),
        annotations,
        annotationBytes,
        filledIn(live.map(Service::spec)),
        live.map(Service::ingress).orElse(List.of()),
        live.flatMap(Service::condition));
  }

  static PlannedStep withoutStandIns(PlannedStep step) {
    return new PlannedStep(
        step.action(),
        step.resource(),
        STAND_IN.matcher(step.description()).replaceAll("<new>"),
        step.impact(),
        step.held());
  }

  private Service.Spec filledIn(Optional<Service.Spec> live) {
    var asked = written.spec();
    boolean allocates =
        !spec.path("allocateLoadBalancerNodePorts").asString("").equalsIgnoreCase("false");
    var ports = new ArrayList<ServicePort>();
    for (var port : asked.ports()) {
      int standIn = allocates ? FIRST_STAND_IN + ports.size() + 1 : 0;
      var kept =
          live.stream()
              .flatMap(old -> old.ports().stream())
              .filter(old -> old.protocol() == port.protocol() && old.port() == port.port())
              .map(ServicePort::nodePort);
      ports.add(
          new ServicePort(
              port.name(), port.protocol(), port.port(), firstSet(port.nodePort(), kept, standIn)));
    }
    int healthPort =
        asked.localTraffic()
            ? firstSet(
                asked.healthCheckNodePort(),
                live.stream().map(Service.Spec::healthCheckNodePort),
                FIRST_STAND_IN)
            : 0;
    return new Service.Spec(
        asked.type(),
        asked.loadBalancerClass(),
        ports,
        spec.has("ipFamilies") ? asked.families() : live.orElse(asked).families(),
        (spec.has("ipFamilyPolicy") ? asked : live.orElse(asked)).prefersDualStack(),
        asked.sourceRanges(),
        asked.loadBalancerIp(),
        asked.clientIpAffinity(),
        asked.localTraffic(),
        healthPort,
        asked.selector());
  }

  private static int firstSet(int written, Stream<Integer> kept, int standIn) {
    return Stream.concat(Stream.of(written), kept)
        .filter(port -> port != 0)
        .findFirst()
        .orElse(standIn);
  }

  static ProblemException invalid(String cause, String fix) {
    return new ProblemException(Reason.INVALID_MANIFEST, cause, fix);
  }
}
