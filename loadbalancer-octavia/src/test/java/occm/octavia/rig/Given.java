package occm.octavia.rig;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static occm.core.rig.NodeDraft.aNode;
import static occm.core.rig.ServiceDraft.aService;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occm.core.model.Condition;
import occm.core.model.EndpointSlice;
import occm.core.model.Ingress;
import occm.core.model.SecretRead;
import occm.core.model.Service;
import occm.core.rig.ApiServer;
import occm.core.rig.Cache;
import occm.core.rig.NodeDraft;
import occm.core.rig.ServiceDraft;
import occm.core.safety.Mode;
import occm.core.time.ManualTime;
import occm.octavia.model.Outcome;
import occm.octavia.model.observed.Answers;
import occm.octavia.model.observed.Firewalls;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.observed.Observed;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.observed.Routing;
import occm.octavia.model.spec.Request;
import occm.octavia.model.step.Step;
import occm.octavia.plan.Plan;
import occm.octavia.plan.Planner;
import occm.octavia.plan.draft.History;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.service.ServiceRequests;
import occm.octavia.settings.LoadBalancerSections;
import occm.openstack.barbican.Barbican;
import occm.openstack.barbican.Certificate;
import occm.openstack.config.CloudConfig;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.Network;
import occm.openstack.network.Port;
import occm.openstack.network.SecurityGroup;
import occm.openstack.network.Subnet;
import occm.openstack.octavia.OctaviaVersion;
import org.junit.jupiter.params.provider.Arguments;

/**
 * The input of one row of a table test, as plain values with no cloud behind them.
 *
 * <p>It starts settled: the Service {@code web} has TCP 80 on the Nodes {@code a} and {@code b},
 * behind the load balancer {@code lb} at 10.0.0.5, whose floating IP 203.0.113.3 is published. A
 * row changes only what its rule is about.
 */
public final class Given {
  public static final String WEB = "kube_service_kubernetes_default_web";
  public static final String API = "kube_service_kubernetes_default_api";
  public static final String CLUSTER_TAG = "occm_cluster_uid-kubernetes";
  public static final String WEB_TAG = "occm_service_uid-web";
  public static final String GROUP = "lb-sg-uid-web-default-web";
  public static final String API_TAG = "occm_service_uid-api";

  public final ServiceDraft service = aService("web");
  public final Map<String, NodeDraft> nodes = new TreeMap<>();
  public final List<Service> otherServices = new ArrayList<>();
  public final List<EndpointSlice.Endpoint> pods = new ArrayList<>();
  public final List<LoadBalancerDraft> loadBalancers = new ArrayList<>();
  public final List<Resource<FloatingIp>> floatingIps = new ArrayList<>();
  public final List<Resource<SecurityGroup>> groups = new ArrayList<>();
  public final List<Resource<SecurityGroup>> namesakeGroups = new ArrayList<>();
  public final List<Resource<SecurityGroup>> otherGroups = new ArrayList<>();
  public final Map<String, Resource<Port>> ports = new TreeMap<>();

  /** Without managed groups, the rules of the group that the operator has given every Node. */
  public final List<SecurityGroup.Rule> nodeRules =
      new ArrayList<>(
          Stream.of("IPv4", "IPv6")
              .map(family -> new SecurityGroup.Rule("any", "ingress", family, "", 0, 0, "", "", ""))
              .toList());

  public final Map<String, SecretRead> secrets = new TreeMap<>();
  public final List<Barbican.Entry> storedCertificates = new ArrayList<>();

  /** Answers that replace the usual ones. */
  public final Map<Lookup<?>, Object> answers = new HashMap<>();

  /** The lookups that the last plan asked for. */
  public final List<Lookup<?>> asked = new ArrayList<>();

  public final LoadBalancerDraft lb = addLoadBalancer("lb", "web", "10.0.0.5");
  public final LoadBalancerDraft.Port port80 = lb.addPort(80, "web");
  public final Resource<FloatingIp> floatingIp =
      addFloatingIp("203.0.113.3", "vip-of-lb").tags(CLUSTER_TAG, WEB_TAG);

  private final List<String> config = new ArrayList<>();
  private Optional<Condition> condition = Optional.empty();
  private String published = "203.0.113.3";
  private int octavia = 27;
  private Mode mode = Mode.REPAIR;
  private boolean deleting;
  private History history = History.NONE;

  public Given() {
    addNode("a", "10.0.0.11");
    addNode("b", "10.0.0.12");
  }

  /**
   * One row of a table: its rule, how it differs from the settled Service, and what must come of
   * it.
   */
  public static Arguments row(String rule, Consumer<Given> change, String... expected) {
    var given = new Given();
    change.accept(given);
    return Arguments.argumentSet(rule, given, List.of(expected));
  }

  public Given annotate(String name, String value) {
    service.with(name, value);
    return this;
  }

  /** Sets keys of {@code [LoadBalancer]}. */
  public Given configure(String... lines) {
    config.addAll(List.of(lines));
    return this;
  }

  public Given octavia(int minorVersion) {
    octavia = minorVersion;
    return this;
  }

  public Given mode(Mode value) {
    mode = value;
    return this;
  }

  public Given history(History value) {
    history = value;
    return this;
  }

  public static History history(
      boolean missingForLong,
      boolean wasServed,
      boolean portsAbandonedForLong,
      Map<String, History.Repair> repairs) {
    return new History(
        missingForLong,
        wasServed,
        portsAbandonedForLong,
        false,
        Optional.empty(),
        Optional.empty(),
        true,
        repairs,
        History.NONE.turns(),
        Optional.empty(),
        _ -> Duration.ZERO);
  }

  /** The members have changed since the first write, and these pools have been written since. */
  public Given churning(boolean membersWereLast, String... poolsWritten) {
    return history(
        new History(
            false,
            true,
            false,
            false,
            Optional.empty(),
            Optional.empty(),
            true,
            Map.of(),
            new History.Turns(true, List.of(poolsWritten), membersWereLast),
            Optional.empty(),
            History.NONE.waitedFor()));
  }

  public Given answer(Lookup<?> lookup, Object value) {
    answers.put(lookup, value);
    return this;
  }

  public Given ready() {
    condition = Optional.of(new Condition("True", "Ready", ""));
    return this;
  }

  public Given deleting() {
    deleting = true;
    return this;
  }

  public Given missingForLong() {
    history = history(true, true, false, Map.of());
    return this;
  }

  /** Empty for a Service with no status. */
  public Given published(String address) {
    published = address;
    return this;
  }

  public Given status(String provisioningStatus) {
    lb.root.set("provisioningStatus", provisioningStatus);
    return this;
  }

  public Given ovn() {
    lb.root.set("provider", "ovn");
    port80.pool.set("lbAlgorithm", "SOURCE_IP_PORT");
    return configure("lb-provider=ovn", "lb-method=SOURCE_IP_PORT");
  }

  public Given withoutFloatingIp() {
    floatingIps.remove(floatingIp);
    return this;
  }

  /** Someone has deleted the load balancer, which leaves its floating IP unattached. */
  public Given withoutLoadBalancer() {
    loadBalancers.remove(lb);
    floatingIp.set("portId", "");
    return this;
  }

  /** The Service is new, and the cloud has nothing of it. */
  public Given asNew() {
    return withoutLoadBalancer().withoutFloatingIp().published("");
  }

  /** As upstream's controller leaves things: with no ownership tags. */
  public Given inherited() {
    lb.root.tags(WEB);
    port80.listener.tags(WEB);
    floatingIp.tags();
    return this;
  }

  /** The load balancer is that of {@code api}, on port 443, and {@code web} shares it. */
  public Given asGuest() {
    lb.root
        .set("name", API)
        .set("description", describe("api"))
        .tags(API, CLUSTER_TAG, API_TAG, WEB);
    lb.addPort(443, "api");
    floatingIp.set("description", "Floating IP for " + describe("api")).tags(CLUSTER_TAG, API_TAG);
    otherServices.add(aService("api").build("uid-api"));
    return annotate("load-balancer-id", "lb");
  }

  /** The Service {@code api} shares the load balancer, on port 443. */
  public Given withGuest() {
    lb.root.tags(WEB, CLUSTER_TAG, WEB_TAG, API);
    lb.addPort(443, "api");
    return this;
  }

  /** Managed security groups are on, and the group is as it should be. */
  public Given withGroup() {
    groups.add(
        new Resource<>(SecurityGroup.class, "group")
            .set("name", GROUP)
            .set("securityGroupRules", List.of(rule(30_080, "10.0.0.0/24"))));
    ports.values().forEach(port -> port.set("securityGroups", List.of("group")));
    return configure("manage-security-groups=true");
  }

  public static SecurityGroup.Rule rule(int port, String from) {
    return new SecurityGroup.Rule("rule", "ingress", "IPv4", "tcp", port, port, from, "", "");
  }

  /**
   * An address in 10.1.0.0/24 is on the subnet {@code storage}, and any other on {@code private}.
   */
  public Given addNode(String name, String... addresses) {
    nodes.put(
        name,
        aNode(name)
            .providerId("openstack:///" + name)
            .internalIps(List.of(addresses))
            .podCidrs("10.244." + nodes.size() + ".0/24"));
    var fixed =
        Stream.of(addresses)
            .map(
                ip ->
                    new Port.FixedIp(
                        ip.startsWith("10.1.")
                            ? "storage"
                            : ip.contains(":") ? "private6" : "private",
                        ip));
    ports.put(
        name,
        new Resource<>(Port.class, "port-" + name)
            .set("deviceId", name)
            .set("deviceOwner", "compute:nova")
            .set("networkId", "network")
            .set("allowedAddressPairs", List.of(new Port.AddressPair("10.244.0.0/16", "")))
            .set("fixedIps", fixed.toList()));
    return this;
  }

  public LoadBalancerDraft addLoadBalancer(String id, String serviceName, String vip) {
    loadBalancers.add(new LoadBalancerDraft(id, serviceName, vip));
    return loadBalancers.getLast();
  }

  /** It has the description of {@code web}'s, and no tags. */
  public Resource<FloatingIp> addFloatingIp(String address, String portId) {
    floatingIps.add(
        new Resource<>(FloatingIp.class, "ip-" + address)
            .set("floatingIpAddress", address)
            .set("floatingNetworkId", "public")
            .set("portId", portId)
            .set("description", "Floating IP for " + describe("web")));
    return floatingIps.getLast();
  }

  public Request request() {
    var kube = new ApiServer(0);
    nodes.values().forEach(kube::put);
    var built = service.build("uid-web");
    var status =
        published.isEmpty() ? List.<Ingress>of() : List.of(new Ingress(published, "", "VIP"));
    var web =
        ApiServer.copy(
            built, deleting, List.of(Service.FINALIZER), built.annotations(), status, condition);
    kube.put(aService("kubernetes").type("ClusterIP").build("uid-kubernetes"));
    kube.put(web);
    otherServices.forEach(kube::put);
    secrets.forEach(kube::putSecret);
    kube.setPods("web", pods);
    kube.putNamespace("default", Map.of("team", "web"));
    var file =
        CloudConfig.parse(
            "[LoadBalancer]\n" + String.join("\n", config), LoadBalancerSections.SECTIONS);
    return new ServiceRequests("kubernetes", file, new Cache(kube), () -> "").of(web, mode);
  }

  public PlanInput input() {
    return plan().input();
  }

  public Plan plan() {
    return withAnswers(plan -> plan);
  }

  /** Asks more of the plan's input, with the lookups that this takes. */
  public <T> T decide(Function<PlanInput, T> question) {
    return withAnswers(plan -> question.apply(plan.input()));
  }

  private <T> T withAnswers(Function<Plan, T> question) {
    var observed =
        new Observed(
            new OctaviaVersion(octavia),
            true,
            loadBalancers.stream().map(LoadBalancerDraft::build).toList(),
            floatingIps.stream().map(Resource::build).toList(),
            groups.stream().map(Resource::build).toList(),
            namesakeGroups.stream().map(Resource::build).toList(),
            portView());
    var request = request();
    asked.clear();
    return Answers.decide(
        known -> question.apply(Planner.plan(request, observed, history, known)),
        lookup -> {
          asked.add(lookup);
          return answers.getOrDefault(lookup, usualAnswer(lookup));
        });
  }

  /** The steps, then the errors and warnings by reason, then what is awaited or published. */
  public List<String> planned() {
    var plan = plan();
    return Stream.of(
            plan.steps().stream().map(Step::describe),
            plan.errors().stream().map(error -> "error " + error.reason()),
            plan.warnings().stream().map(warning -> "warning " + warning.reason()),
            plan.pending().stream().map(root -> "wait for " + root.id()),
            plan.waits().outcome().stream().map(Outcome.Progressing::activity),
            plan.addresses().stream()
                .map(address -> "publish " + address.ip() + address.hostname()))
        .flatMap(lines -> lines)
        .toList();
  }

  static String describe(String serviceName) {
    return "Kubernetes external service default/" + serviceName + " from cluster kubernetes";
  }

  private PortView portView() {
    return new PortView(
        ports.values().stream()
            .map(Resource::build)
            .collect(groupingBy(Port::deviceId, TreeMap::new, Collectors.toList())));
  }

  private Firewalls withNodesGroup() {
    var group =
        new Resource<>(SecurityGroup.class, "nodes").set("securityGroupRules", nodeRules).build();
    var byDevice = new TreeMap<String, List<Port>>();
    for (var draft : ports.values()) {
      var own = draft.build().securityGroups();
      var port = draft.set("securityGroups", own.isEmpty() ? List.of("nodes") : own).build();
      draft.set("securityGroups", own);
      byDevice.computeIfAbsent(port.deviceId(), _ -> new ArrayList<>()).add(port);
    }
    return new Firewalls(new PortView(byDevice), Map.of("nodes", group));
  }

  private Object usualAnswer(Lookup<?> lookup) {
    var subnets =
        List.of(
            new Subnet("private", "private", "network", "10.0.0.0/24", "", List.of(), List.of()),
            new Subnet("private6", "private6", "network", "fd00::/64", "", List.of(), List.of()),
            new Subnet(
                "storage", "storage", "storage-network", "10.1.0.0/24", "", List.of(), List.of()),
            new Subnet(
                "public-a", "public-a", "public", "203.0.113.0/24", "", List.of(), List.of()),
            new Subnet(
                "public-b", "public-b", "public", "198.51.100.0/24", "", List.of(), List.of()));
    return switch (lookup) {
      case Lookup.SubnetById(var id) ->
          subnets.stream().filter(subnet -> subnet.id().equals(id)).findFirst();
      case Lookup.SubnetsOfNetwork(var id) ->
          subnets.stream().filter(subnet -> subnet.networkId().equals(id)).toList();
      case Lookup.PortById(var id) ->
          portView().all().filter(port -> port.id().equals(id)).findFirst();
      case Lookup.LoadBalancersOnPort(var id) ->
          loadBalancers.stream()
              .map(draft -> draft.root.build())
              .filter(root -> root.vipPortId().equals(id))
              .toList();
      case Lookup.LoadBalancersTagged(var tags) ->
          loadBalancers.stream()
              .map(draft -> draft.root.build())
              .filter(root -> !Collections.disjoint(root.tags(), tags))
              .toList();
      case Lookup.FloatingIpsOnPort(var id) ->
          floatingIps.stream().map(Resource::build).filter(ip -> ip.portId().equals(id)).toList();
      case Lookup.RecentRouting _ -> Routing.UNKNOWN;
      case Lookup.RecentFirewalls _ -> withNodesGroup();
      case Lookup.NodeFirewalls _ ->
          new Firewalls(
              portView(),
              Stream.concat(groups.stream(), otherGroups.stream())
                  .map(Resource::build)
                  .collect(toMap(SecurityGroup::id, group -> group)));
      case Lookup.PortsAt _ -> portView().all().toList();
      case Lookup.ServerPorts _ -> portView();
      case Lookup.HasRouters _ -> true;
      case Lookup.GatewayNetwork _ -> Optional.of("public");
      case Lookup.ExternalNetworks _ -> List.<Network>of();
      case Lookup.StoredCertificates _ ->
          new Barbican.Listing(storedCertificates, Certificate.USABLE);
      case Lookup.Now _ -> new ManualTime().instant();
      case Lookup.CertificateState _ -> Certificate.USABLE;
      case Lookup.Offered _, Lookup.FlavorName _, Lookup.DefaultProvider _ -> Optional.empty();
      case Lookup.OctaviaQuotas _, Lookup.NeutronQuotas _ -> List.of();
      case Lookup.PortsAbandonedAt _ -> List.of("abandoned");
      case Lookup.IsAbandonedPort _ -> true;
      case Lookup.IsStatelessGroup(var id) -> id.equals("stateless");
    };
  }
}
