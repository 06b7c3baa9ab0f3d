package occm.octavia.service;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import occm.core.kube.CachedKind;
import occm.core.model.ClusterView;
import occm.core.model.Condition;
import occm.core.model.GatedPod;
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
import occm.octavia.model.spec.Sharing;
import occm.octavia.model.stored.Names;
import occm.octavia.model.stored.SavedState;
import occm.octavia.model.stored.StateAnnotation;
import occm.octavia.plan.CreationPlanner;
import occm.octavia.settings.LoadBalancerKeys;
import occm.octavia.settings.LoadBalancerSections;
import occm.octavia.settings.Policies;
import occm.octavia.settings.ServiceSettings;
import occm.octavia.settings.SettingsReader;
import occm.octavia.settings.SharingReader;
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
  private NodeEndpoints endpoints = NodeEndpoints.NONE;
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
    var regions = Stream.concat(Stream.of(config), config.regions().values().stream()).toList();
    if (regions.stream().anyMatch(region -> SettingsReader.ofCluster(region).podMembers())) {
      kinds.add(CachedKind.ENDPOINT_SLICES);
    }
    if (regions.stream()
        .anyMatch(
            region ->
                region
                    .section(LoadBalancerSections.SECTION)
                    .get(LoadBalancerKeys.READINESS_GATES))) {
      kinds.add(CachedKind.PODS);
    }
    if (new Policies(config).needNamespaces()) {
      kinds.add(CachedKind.NAMESPACES);
    }
    return kinds;
  }

  /** Whether a Service is served, and asks for its pods as members. */
  public static Predicate<Service> havingPodMembers(CloudConfig config) {
    var classes = ServedClasses.read(config);
    return service -> classes.serves(service) && sharingOf(service).pods();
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
    var fix = "The API server makes it again within seconds.";
    var found = cluster.service(API_SERVICE);
    return found.orElseThrow(() -> new ProblemException(Reason.CLUSTER_UNKNOWN, cause, fix)).uid();
  }

  /** The goal is what the Service asks for. The mode is the cluster's. */
  public Request of(Service service, Mode mode) {
    return of(service, classes.serves(service) ? Goal.SERVE : removalOf(service), mode);
  }

  public Request toRemove(Service service, Mode mode) {
    return of(service, removalOf(service), mode);
  }

  public synchronized NodeEndpoints endpoints() {
    endpoints = endpoints.with(cluster.nodes(), region.get());
    return endpoints;
  }

  /** Only a Service that has a load balancer, or asks for one, can matter to the others. */
  static boolean isPeer(Service service) {
    return service.isOfTypeLoadBalancer() || service.hasFinalizer();
  }

  static Sharing sharingOf(Service service) {
    var spec = service.spec();
    return new SharingReader(isPeer(service) ? service.annotations() : Map.of())
        .read(service.name().namespace(), spec.sourceRanges(), spec.loadBalancerIp());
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
    var last = service.condition().orElse(new Condition("", "", ""));
    boolean wasReady =
        last.status().equals("True")
            || last.reason().equals("Degraded")
            || last.message().contains(CreationPlanner.SERVED_BEFORE);
    var published =
        service.ingress().stream()
            .map(entry -> new PublishedAddress(entry.ip(), entry.hostname(), entry.ipMode()));
    return Status.of(published.toList(), settings.ingressSuffix(), wasReady);
  }

  /** What the plan takes from other objects than the Service and its Nodes. */
  private static List<Object> surroundings(LoadBalancerSpec spec, Cluster whole) {
    var namespace = spec.names().owner().namespace();
    var group = spec.options().group();
    var all = new ArrayList<Object>(whole.policiesOf().apply(namespace));
    all.add(List.of(spec.members().unfit(), spec.members().gatedPods()));
    for (var listener : spec.listeners()) {
      var pool = listener.pool();
      all.add(List.of(pool.onlyOn().map(TreeSet::new), pool.pods(), pool.unselectedPods()));
    }
    var addresses = new TreeSet<String>();
    for (var peer : whole.owners()) {
      if (group.isPresent() && peer.group().equals(group)) {
        addresses.addAll(peer.status().addresses());
      }
      if ((whole.settings().namespaceIsolation() || group.isPresent())
          && peer.sharing().shareWith().includes(namespace)) {
        all.add(peer.owner());
      }
    }
    return List.of(all, addresses);
  }

  private Request of(Service service, Goal goal, Mode clusterMode) {
    var own = ServiceSpecs.settingsOf(service, config);
    var nodes = endpoints();
    var names = new Names(clusterName, clusterId(), ownerOf(service));
    var gated =
        own.members() == LoadBalancerSpec.Members.Source.PODS
            ? cluster.gatedPods(service.name().namespace())
            : List.<GatedPod>of();
    var pods = new PodEndpoints(cluster.endpointSlices(service.name()), gated, nodes);
    var specs = new ServiceSpecs(service, own, names, nodes, pods, settings.drainMembers());
    var candidates = specs.candidates();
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
    var secrets =
        SecretContents.of(
            service.name(),
            settings.tlsSecrets() && goal == Goal.SERVE ? spec.listeners() : List.of(),
            cluster);
    var members =
        Inputs.digestOf(
            candidates.digest() + surroundings(spec, whole) + secrets + errors + own.warnings());
    var id = spec.target().loadBalancerId();
    var inputs = new Inputs(specText(service), resolvedText(own, errors), members, id, mode);
    var status = statusOf(service);
    var saved = savedOn(service);
    return new Request(
        spec, goal, errors, own.warnings(), own.misspelt(), status, saved, whole, secrets, inputs);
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
    var sharing =
        sharingOf(service).withRanges(SettingsReader.defaultRanges(service.annotations(), config));
    var saved = savedOn(service);
    var failure =
        service
            .condition()
            .filter(last -> last.status().equals("False") && !last.reason().equals("Provisioning"));
    return new Cluster.Peer(
        ownerOf(service),
        id,
        requested,
        classes.cleansUp(service),
        sharing.adopts() || !saved.boundTo().isEmpty(),
        failure.map(Condition::reason),
        sharing.group().filter(_ -> classes.serves(service)),
        saved.region(),
        sharing,
        service.created(),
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
        Stream.of(errors, own.warnings(), own.misspelt().stream().toList())
            .flatMap(List::stream)
            .map(Problem::cause);
    var certificates = own.ports().stream().map(port -> port.handling().tls().certificate());
    var first = certificates.filter(reference -> !reference.isEmpty()).findFirst().orElse("");
    var offer = own.offer();
    var place = own.vip().subnetId() + ", " + own.vip().networkId();
    int found = problems.toList().hashCode();
    return List.of(offer.provider(), offer.flavorId(), offer.zone(), place, first, found)
        + String.join(" ", SettingsReader.defaultsIn(own));
  }
}
