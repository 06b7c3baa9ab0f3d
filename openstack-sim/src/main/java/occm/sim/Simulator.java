package occm.sim;

import static occm.sim.http.Service.IDENTITY;

import java.net.URI;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import occm.sim.dataplane.DataPlane;
import occm.sim.http.Endpoint;
import occm.sim.http.FrontEnd;
import occm.sim.http.Request;
import occm.sim.http.Response;
import occm.sim.keystone.Accounts;
import occm.sim.model.Addresses;
import occm.sim.model.CloudContext;
import occm.sim.model.Settings;
import occm.sim.octavia.Forwarding;
import occm.sim.octavia.OctaviaControl;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An OpenStack cloud in memory, holding the standard {@link Topology}. Thread-safe. */
public final class Simulator implements AutoCloseable {
  private final CloudContext context;
  private final Accounts accounts;
  private final Apis apis;
  private final Gateway gateway;
  private final List<FrontEnd> frontEnds = new CopyOnWriteArrayList<>();
  private final AtomicReference<@Nullable DataPlane> dataPlane = new AtomicReference<>();
  private final Topology topology;
  private volatile BiPredicate<String, Integer> answers = (_, _) -> true;

  /** A cloud on the system clock. */
  public Simulator() {
    this(InstantSource.system(), 0);
  }

  /** The same seed, clock readings and calls give the same answers. */
  public Simulator(InstantSource clock, long seed) {
    this(clock, seed, Addressing.STANDARD);
  }

  public Simulator(InstantSource clock, long seed, Addressing addressing) {
    context = new CloudContext(clock, new SplittableRandom(seed));
    accounts = new Accounts(context);
    apis = new Apis(context, accounts);
    gateway = new Gateway(context, apis);
    topology = Topology.build(this, addressing);
    context.run(() -> home().neutron().ensureDefaultSecurityGroup(topology.projectId()));
  }

  /**
   * Answers at once. The response says which delay and which connection failure the transport
   * should add.
   */
  public Response handle(Request request) {
    var response = gateway.handle(request);
    refreshDataPlane();
    return response;
  }

  /** Serves HTTP on a free port of 127.0.0.1. */
  public Simulator listen() {
    return listen(0);
  }

  public Simulator listen(int port) {
    frontEnds.add(FrontEnd.http(port, this::handle));
    return this;
  }

  /** Serves HTTPS on a free port of 127.0.0.1. */
  public Simulator listen(SSLContext tls, boolean needClientCertificate) {
    frontEnds.add(FrontEnd.https(tls, needClientCertificate, this::handle));
    return this;
  }

  /** Has load balancers on loopback addresses forward real TCP. See {@link Addressing#loopback}. */
  public synchronized Simulator forwardTraffic() {
    if (dataPlane.get() == null) {
      dataPlane.set(new DataPlane(() -> inspect(region -> region.octavia().forwardings())));
    }
    return this;
  }

  /** The address of the latest {@code listen}; before the first, a name that never resolves. */
  public URI url() {
    return frontEnds.isEmpty() ? URI.create("http://openstack.invalid") : frontEnds.getLast().url();
  }

  public String authUrl() {
    return Endpoint.home(url().toString(), IDENTITY).versionedUrl();
  }

  /** A cloud.conf with only {@code [Global]}, which logs in as the standard user. */
  public String cloudConf() {
    return """
        [Global]
        auth-url=%s
        username=%s
        password=%s
        tenant-name=%s
        domain-name=Default
        region=%s
        """
        .formatted(authUrl(), Topology.USER, Topology.PASSWORD, Topology.PROJECT, Topology.REGION);
  }

  public Topology topology() {
    return topology;
  }

  public Settings settings() {
    return context.settings();
  }

  public Accounts accounts() {
    return accounts;
  }

  public Servers servers() {
    return new Servers(this);
  }

  public NodeNetwork nodeNetwork() {
    return new NodeNetwork(this);
  }

  public OctaviaControl loadBalancers() {
    return inspect(region -> region.octavia().control());
  }

  public Certificates certificates() {
    return new Certificates(tenant());
  }

  /**
   * Whether every TCP connection from an allowed source to a VIP or floating IP would be answered.
   */
  public boolean carries(String address, int port) {
    return carriesAll("TCP", address, port);
  }

  public boolean carriesAll(String transport, String address, int port) {
    var arrivals = arrivals("", transport, address, port);
    return !arrivals.isEmpty() && !arrivals.contains(false);
  }

  /** Whether any TCP connection from this source would be answered. */
  public boolean carries(String source, String address, int port) {
    return arrivals(source, "TCP", address, port).contains(true);
  }

  /** Says where servers and pods answer, by address and port. Until then they all do. */
  public void answerAt(BiPredicate<String, Integer> places) {
    answers = places;
  }

  private List<Boolean> arrivals(String source, String transport, String address, int port) {
    return inspect(region -> region.octavia().arrivals(source, transport, address, port, answers));
  }

  /** The addresses of the members that a new connection to a VIP or floating IP could reach. */
  public List<String> targets(String address, int port) {
    return forwardingsWithMembers(address, port)
        .flatMap(forwarding -> forwarding.members().stream())
        .map(Forwarding.Target::address)
        .toList();
  }

  private Stream<Forwarding> forwardingsWithMembers(String address, int port) {
    var front = new Forwarding.Target(Addresses.canonical(address), port);
    return inspect(region -> region.octavia().forwardings()).stream()
        .filter(forwarding -> forwarding.front().equals(front) && !forwarding.members().isEmpty());
  }

  public Faults faults() {
    return gateway.faults;
  }

  public CallLog calls() {
    return gateway.calls;
  }

  /** A member of the standard project. */
  public Client tenant() {
    return tenant(topology.projectId());
  }

  public Client tenant(String projectId) {
    return new Client(this, new Caller(topology.userId(), projectId, false));
  }

  /** The operator, whose own project is {@code admin}. */
  public Client admin() {
    return new Client(this, new Caller(topology.adminUserId(), topology.adminProjectId(), true));
  }

  /**
   * Runs before each write, on the caller's thread. If it throws, so does {@link #handle}, and the
   * write is not made.
   */
  public void beforeWrite(Consumer<Call> hook) {
    gateway.beforeWrite.add(hook);
  }

  /** Runs after a service has accepted or refused a write, before the caller gets the answer. */
  public void afterWrite(Consumer<Call> hook) {
    gateway.afterWrite.add(hook);
  }

  /** A copy of all resources of all projects, with each load balancer as a whole tree. */
  public ObjectNode snapshot() {
    return inspect(region -> region.snapshot().deepCopy());
  }

  /**
   * Replaces the servers, Neutron's resources and the load balancers with those of another cloud's
   * {@link #snapshot}. They keep their IDs, so that cloud must have had another seed, and the
   * network IDs in {@link #topology} no longer apply. What was pending stays pending.
   */
  public void restore(JsonNode snapshot) {
    context.run(() -> home().restore(snapshot.deepCopy()));
  }

  @Override
  public void close() {
    frontEnds.forEach(FrontEnd::close);
    Optional.ofNullable(dataPlane.getAndSet(null)).ifPresent(DataPlane::close);
  }

  Reply answer(Endpoint endpoint, Invocation call) {
    var copy =
        context.get(
            () -> {
              var reply = apis.answer(endpoint, call);
              return new Reply(reply.status(), reply.body().deepCopy(), reply.headers());
            });
    refreshDataPlane();
    return copy;
  }

  <T> T inspect(Function<Region, T> work) {
    return context.get(() -> work.apply(home()));
  }

  private Region home() {
    return apis.region(Topology.REGION);
  }

  private void refreshDataPlane() {
    Optional.ofNullable(dataPlane.get()).ifPresent(DataPlane::refresh);
  }
}
