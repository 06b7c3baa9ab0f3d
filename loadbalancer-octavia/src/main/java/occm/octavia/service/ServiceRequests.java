package occm.octavia.service;

import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import occm.core.kube.CachedKind;
import occm.core.model.ClusterView;
import occm.core.model.Condition;
import occm.core.model.Namespace;
import occm.core.model.Service;
import occm.core.model.ServiceClasses;
import occm.core.model.ServiceName;
import occm.core.model.ServicePort;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.safety.Mode;
import occm.octavia.model.Owner;
import occm.octavia.model.PublishedAddress;
import occm.octavia.model.Status;
import occm.octavia.model.spec.Cluster;
import occm.octavia.model.spec.ClusterSettings;
import occm.octavia.model.spec.Inputs;
import occm.octavia.model.spec.LoadBalancerSpec;
import occm.octavia.model.spec.Request;
import occm.octavia.model.spec.Request.Goal;
import occm.octavia.model.spec.Wishes;
import occm.octavia.model.stored.Names;
import occm.octavia.model.stored.SavedState;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.plan.CreationPlanner;
import occm.octavia.settings.Policies;
import occm.octavia.settings.ServiceSettings;
import occm.octavia.settings.SettingsReader;
import occm.octavia.settings.SharingFields;
import occm.openstack.config.CloudConfig;

/** Translates a Service, with the rest of the cluster and cloud.conf, into a {@link Request}. */
public final class ServiceRequests {
  // It is as old as the cluster, and upstream's role may list it.
  private static final ServiceName API_SERVICE = new ServiceName("default", "kubernetes");

  private final String clusterName;
  private final CloudConfig config;
  private final ClusterSettings settings;
  private final ServiceClasses classes;
  private final Policies policies;
  private final ClusterView cluster;
  private final Supplier<String> region;

  // Shared by all requests until a Node or a Service changes.
  private NodeEndpoints endpoints = NodeEndpoints.of(List.of(), "");
  private List<Service> services = List.of();
  private List<Cluster.Peer> peers = List.of();

  public ServiceRequests(
      String clusterName, CloudConfig config, ClusterView cluster, Supplier<String> region) {
    this.clusterName = clusterName;
    this.config = config;
    this.settings = SettingsReader.ofCluster(config);
    this.classes = ServedClasses.read(config);
    this.policies = new Policies(config);
    this.cluster = cluster;
    this.region = region;
  }

  /** What must be cached for the Services to be served with this configuration. */
  public static Set<CachedKind> kindsFor(CloudConfig config) {
    var kinds = EnumSet.of(CachedKind.SERVICES);
    if (Stream.concat(Stream.of(config), config.regions().values().stream())
        .anyMatch(region -> SettingsReader.ofCluster(region).podMembers())) {
      kinds.add(CachedKind.ENDPOINT_SLICES);
    }
    if (new Policies(config).needNamespaces()) {
      kinds.add(CachedKind.NAMESPACES);
    }
    return kinds;
  }

  public ClusterView cluster() {
    return cluster;
  }

  public String clusterName() {
    return clusterName;
  }

  public ClusterSettings settings() {
    return settings;
  }

  public ServiceClasses classes() {
    return classes;
  }

  public String clusterId() {
    var cause =
        "The Service " + API_SERVICE + ", whose UID identifies this cluster, does not exist.";
    return cluster
        .service(API_SERVICE)
        .map(Service::uid)
        .orElseThrow(
            () ->
                new ProblemException(
                    Reason.CLUSTER_UNKNOWN,
                    cause,
                    "The API server makes it again within seconds."));
  }

  /** The goal is what the Service asks for. The mode is the cluster's. */
  public Request of(Service service, Mode mode) {
    return of(service, classes.serves(service) ? Goal.SERVE : removalOf(service), mode);
  }

  public Request toRemove(Service service, Mode mode) {
    return of(service, removalOf(service), mode);
  }

  @SuppressWarnings("ReferenceEquality")
  public synchronized NodeEndpoints endpoints() {
    var nodes = cluster.nodes();
    if (endpoints.nodes() != nodes || !endpoints.region().equals(region.get())) {
      endpoints = NodeEndpoints.of(nodes, region.get());
    }
    return endpoints;
  }

  /** Only a Service that has a load balancer, or asks for one, can matter to the others. */
  static boolean isPeer(Service service) {
    return service.isOfTypeLoadBalancer() || service.hasFinalizer();
  }

  static SharingFields sharingOf(Service service) {
    return SharingFields.of(
        service.name().namespace(), isPeer(service) ? service.annotations() : Map.of());
  }

  public static Owner ownerOf(Service service) {
    return new Owner(service.name().namespace(), service.name().name(), service.uid());
  }

  public static SavedState savedOn(Service service) {
    var texts = new EnumMap<StateAnnotation, String>(StateAnnotation.class);
    for (var name : StateAnnotation.values()) {
      texts.compute(name, (_, _) -> service.annotations().get(name.annotation()));
    }
    return SavedState.parse(service.uid(), texts);
  }

  private Status statusOf(Service service) {
    boolean wasReady =
        service
            .condition()
            .filter(
                last ->
                    last.status().equals("True")
                        || last.reason().equals("Degraded")
                        || last.message().contains(CreationPlanner.SERVED_BEFORE))
            .isPresent();
    var published =
        service.ingress().stream()
            .map(entry -> new PublishedAddress(entry.ip(), entry.hostname(), entry.ipMode()));
    return Status.of(published.toList(), settings.ingressSuffix(), wasReady);
  }

  /** What the plan takes from other objects than the Service and its Nodes. */
  private static List<Object> surroundings(LoadBalancerSpec spec, Cluster whole) {
    var namespace = spec.names().owner().namespace();
    boolean mayNeedInvitation =
        whole.settings().namespaceIsolation() || spec.options().group().isPresent();
    return List.of(
        spec.listeners().stream()
            .map(
                listener ->
                    List.of(listener.pool().onlyOn().map(TreeSet::new), listener.pool().pods()))
            .toList(),
        new TreeSet<>(spec.members().draining()),
        whole.policiesOf().apply(namespace),
        whole.owners().stream()
            .filter(peer -> peer.group().isPresent() && peer.group().equals(spec.options().group()))
            .flatMap(peer -> peer.status().addresses().stream())
            .distinct()
            .sorted()
            .toList(),
        mayNeedInvitation
            ? whole.owners().stream()
                .filter(peer -> peer.shareWith().includes(namespace))
                .map(Cluster.Peer::owner)
                .toList()
            : List.of());
  }

  private Request of(Service service, Goal goal, Mode clusterMode) {
    var own = ServiceSpecs.settingsOf(service, config);
    var nodes = endpoints();
    var specs =
        new ServiceSpecs(
            service,
            own,
            new Names(clusterName, clusterId(), ownerOf(service)),
            nodes,
            new PodEndpoints(cluster.endpointSlices(service.name()), nodes),
            settings.drainMembers());
    int[] candidates = specs.candidates();
    var mode = Collections.max(List.of(clusterMode, own.mode()));
    var spec = specs.spec(candidates);
    var whole =
        new Cluster(
            settings,
            nodes.all(),
            peers(),
            namespace -> policies.of(cluster.namespace(namespace).map(Namespace::labels)));
    var errors =
        Stream.concat(own.errors().stream(), AnnotationRoom.shortage(service, spec).stream())
            .toList();
    return new Request(
        spec,
        goal,
        errors,
        own.warnings(),
        own.misspeltRestriction(),
        statusOf(service),
        savedOn(service),
        whole,
        new Inputs(
            specText(service),
            resolvedText(own, errors),
            Inputs.digestOf(
                nodes.digest(candidates) + surroundings(spec, whole) + errors + own.warnings()),
            own.target().loadBalancerId(),
            mode));
  }

  @SuppressWarnings("ReferenceEquality")
  private synchronized List<Cluster.Peer> peers() {
    var current = cluster.services();
    if (services != current) {
      services = current;
      peers = current.stream().filter(ServiceRequests::isPeer).map(this::peer).toList();
    }
    return peers;
  }

  /** Its {@code floating-ip}, or else its {@code spec.loadBalancerIP}. */
  static String requestedAddress(Service service) {
    return SettingsReader.requestedAddress(service.annotations(), service.spec().loadBalancerIp());
  }

  private Cluster.Peer peer(Service service) {
    var id = service.annotations().getOrDefault(StateAnnotation.LOAD_BALANCER_ID.annotation(), "");
    var requested = classes.serves(service) ? requestedAddress(service) : "";
    var sharing = sharingOf(service);
    var saved = savedOn(service);
    return new Cluster.Peer(
        ownerOf(service),
        id,
        requested,
        classes.cleansUp(service),
        sharing.adopts() || !saved.boundTo().isEmpty(),
        service
            .condition()
            .filter(last -> last.status().equals("False"))
            .map(Condition::reason)
            .filter(reason -> !reason.equals("Provisioning")),
        sharing.group().filter(_ -> classes.serves(service)),
        saved.region(),
        sharing.internal(),
        sharing.pods(),
        Stream.concat(service.spec().sourceRanges().stream(), sharing.sourceRanges().stream())
            .toList(),
        sharing.shareWith(),
        new Wishes(
            sharing.ofHost().size() + (service.spec().loadBalancerIp().isEmpty() ? 0 : 1),
            sharing.recreate(),
            service.created()),
        statusOf(service));
  }

  private Goal removalOf(Service service) {
    return classes.serves(service) || service.deleting() ? Goal.DELETE : Goal.RELEASE;
  }

  /** A stored format: {@code applied-spec} holds a digest of this text. */
  private String specText(Service service) {
    var spec = service.spec();
    var ports =
        spec.ports().stream()
            .map(port -> port.protocol() + " " + port.port() + " " + port.nodePort());
    return List.of(
            classes.serves(service),
            ports.toList(),
            spec.family(),
            spec.sourceRanges(),
            spec.loadBalancerIp(),
            spec.clientIpAffinity(),
            spec.localTraffic(),
            spec.healthCheckNodePort(),
            SettingsReader.shapingAnnotations(service.annotations()))
        + (SettingsReader.ignoredByUpstream(service.annotations()).isEmpty()
            ? ""
            // Only annotations of our own read these, and a digest made without those must stay the
            // same.
            : List.of(spec.ports().stream().map(ServicePort::name).toList(), spec.families())
                .toString());
  }

  /** The problems are in it so that a typo is reported at once, though it changes no setting. */
  private static String resolvedText(ServiceSettings own, List<Problem> errors) {
    var problems =
        Stream.of(errors, own.warnings(), own.misspeltRestriction().stream().toList())
            .flatMap(List::stream)
            .map(Problem::cause);
    return List.of(
            own.provider(),
            own.flavorId(),
            own.zone(),
            own.vip().subnetId(),
            own.vip().networkId(),
            own.ports().stream()
                .map(port -> port.handling().tls().certificate())
                .filter(reference -> !reference.isEmpty())
                .findFirst()
                .orElse(""),
            problems.toList().hashCode())
        .toString();
  }
}
