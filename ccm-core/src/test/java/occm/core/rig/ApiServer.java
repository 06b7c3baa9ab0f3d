package occm.core.rig;

import static java.util.Comparator.comparing;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import occm.core.events.Events;
import occm.core.gate.GateWriter;
import occm.core.model.Condition;
import occm.core.model.EndpointSlice;
import occm.core.model.GatedPod;
import occm.core.model.Ingress;
import occm.core.model.Namespace;
import occm.core.model.Node;
import occm.core.model.ObjectRef;
import occm.core.model.SecretRead;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.node.NodePlanner;
import occm.core.node.NodeStep;
import occm.core.node.NodeWriter;
import occm.core.node.OutOfServicePolicy;
import occm.core.service.ServiceWriter;
import occm.core.service.StaleServiceException;

/** Services and Nodes, with the API server's rules for versions, finalizers and status. */
public final class ApiServer implements GateWriter, ServiceWriter, NodeWriter, Events {
  /** One event, as {@code kubectl get events} would show it. {@code service} may name a Node. */
  public record Event(String type, String service, String reason, String message) {}

  public final List<Event> events = new ArrayList<>();
  public int writes;

  /** Wraps each write to a Service, to crash or fail before or after it. */
  public Function<Supplier<Service>, Service> aroundWrite = Supplier::get;

  /** Rewrites what the controller stores, as an old API server or a GitOps tool would. */
  public UnaryOperator<Service> admission = UnaryOperator.identity();

  public final List<NodeStep> nodeWrites = new ArrayList<>();

  /** Says whether a write to a Node applies or meets a conflict. It may also throw. */
  public Predicate<NodeStep> nodeAdmission = _ -> true;

  /** Runs after each change. The newest {@link Cache} sets it. */
  public Runnable onChange = () -> {};

  final Map<ServiceName, Service> services = new TreeMap<>(comparing(ServiceName::toString));
  final Map<String, Node> nodes = new TreeMap<>();
  final Map<ServiceName, EndpointSlice> slices = new TreeMap<>(comparing(ServiceName::toString));
  final Map<String, Namespace> namespaces = new TreeMap<>();
  final Map<String, GatedPod> gatedPods = new TreeMap<>();
  final Map<String, SecretRead> secrets = new TreeMap<>();
  private final Random random;
  private long version;
  private Instant lastCreated = Instant.EPOCH;

  public ApiServer(long seed) {
    random = new Random(seed);
    create(ServiceDraft.aService("kubernetes").type("ClusterIP"));
  }

  public Service create(ServiceDraft draft) {
    lastCreated = lastCreated.plusSeconds(1);
    return store(
        draft.build(new UUID(random.nextLong(), random.nextLong()).toString(), lastCreated));
  }

  public Service get(String name) {
    return find(name).orElseThrow();
  }

  /** A name without a slash is in the namespace {@code default}. */
  public Optional<Service> find(String name) {
    return Optional.ofNullable(services.get(ServiceDraft.nameOf(name)));
  }

  public void edit(String name, UnaryOperator<ServiceDraft> change) {
    var old = get(name);
    var edited = change.apply(ServiceDraft.of(old)).build(old.uid());
    store(
        new Service(
            old.name(),
            old.uid(),
            "",
            old.created(),
            old.deleting(),
            old.finalizers(),
            edited.annotations(),
            edited.spec(),
            edited.spec().type().equals("LoadBalancer") ? old.ingress() : List.of(),
            old.condition()));
  }

  /** Gives the Service an address and a finalizer, as an earlier controller would have. */
  public void publish(String name, String address) {
    var old = get(name);
    store(
        copy(
            old,
            old.deleting(),
            List.of(Service.FINALIZER),
            old.annotations(),
            List.of(new Ingress(address, "", "VIP")),
            old.condition()));
  }

  public void delete(String name) {
    var old = get(name);
    store(copy(old, true, old.finalizers(), old.annotations(), old.ingress(), old.condition()));
  }

  public void setFinalizers(String name, List<String> finalizers) {
    store(withFinalizers(get(name), finalizers));
  }

  public void put(NodeDraft draft) {
    put(draft.build());
  }

  /** Stores it as it is, with its own UID and status. */
  public void put(Service service) {
    store(service);
  }

  public void put(Node node) {
    nodes.put(node.name(), node);
    onChange.run();
  }

  /** Replaces the Service's pods. They listen on port 8080, for each of its ports. */
  public void setPods(String service, List<EndpointSlice.Endpoint> pods) {
    put(
        new EndpointSlice(
            ServiceDraft.nameOf(service),
            get(service).spec().ports().stream()
                .map(port -> new EndpointSlice.Port(port.name(), 8080))
                .toList(),
            List.copyOf(pods)));
  }

  /** Replaces the Service's first slice. */
  public void put(EndpointSlice slice) {
    put(slice.service().toString(), slice);
  }

  public void put(String sliceName, EndpointSlice slice) {
    slices.put(ServiceDraft.nameOf(sliceName), slice);
    onChange.run();
  }

  public List<EndpointSlice.Endpoint> podsOf(String service) {
    return Optional.ofNullable(slices.get(ServiceDraft.nameOf(service)))
        .map(EndpointSlice::endpoints)
        .orElse(List.of());
  }

  public void put(GatedPod pod) {
    gatedPods.put(pod.name(), pod);
    onChange.run();
  }

  public GatedPod gatedPod(String name) {
    return gatedPods.get(name);
  }

  public List<GatedPod> gatedPods() {
    return List.copyOf(gatedPods.values());
  }

  public void deleteGatedPod(String name) {
    gatedPods.remove(name);
    onChange.run();
  }

  /** A name without a slash is in the namespace {@code default}. */
  public void putSecret(String name, SecretRead secret) {
    secrets.put(ServiceDraft.nameOf(name).toString(), secret);
    onChange.run();
  }

  /**
   * As the kubelet and the EndpointSlice controller do, an open gate makes a pod whose containers
   * are ready Ready.
   */
  @Override
  public void set(GatedPod seen, Condition gate) {
    var pod = gatedPods.get(seen.name());
    if (pod == null || !pod.uid().equals(seen.uid())) {
      return;
    }
    gatedPods.put(
        pod.name(),
        new GatedPod(
            pod.namespace(),
            pod.name(),
            pod.uid(),
            pod.labels(),
            pod.addresses(),
            pod.containersReady(),
            pod.deleting(),
            Optional.of(gate)));
    boolean ready = gate.status().equals("True") && pod.canServe();
    slices.replaceAll(
        (_, slice) ->
            new EndpointSlice(
                slice.service(),
                slice.ports(),
                slice.endpoints().stream()
                    .map(
                        one ->
                            ready && one.podName().equals(pod.name())
                                ? Pods.ready(one.podName(), one.address(), one.nodeName())
                                : one)
                    .toList()));
    onChange.run();
  }

  public void putNamespace(String name, Map<String, String> labels) {
    namespaces.put(name, new Namespace(name, labels));
    onChange.run();
  }

  public void editNode(String name, UnaryOperator<NodeDraft> change) {
    put(change.apply(NodeDraft.of(nodes.get(name))));
  }

  public void deleteNode(String name) {
    nodes.remove(name);
    onChange.run();
  }

  public Node node(String name) {
    return nodes.get(name);
  }

  public List<String> nodeNames() {
    return List.copyOf(nodes.keySet());
  }

  public List<Node> nodes() {
    return List.copyOf(nodes.values());
  }

  public List<Service> services() {
    return List.copyOf(services.values());
  }

  public List<String> reasons() {
    return events.stream().map(Event::reason).toList();
  }

  /** Each event as {@code Warning Reason name}. */
  public List<String> eventLines() {
    return events.stream()
        .map(event -> String.join(" ", event.type(), event.reason(), event.service()))
        .toList();
  }

  /** The latest event with this reason. */
  public String message(String reason) {
    return events.stream()
        .filter(event -> event.reason().equals(reason))
        .map(Event::message)
        .reduce((_, later) -> later)
        .orElse("no event " + reason + " in " + events);
  }

  @Override
  public Optional<Service> readFresh(ServiceName name) {
    return Optional.ofNullable(services.get(name));
  }

  @Override
  public Service addFinalizer(Service service) {
    return write(
        service,
        withFinalizers(
            service,
            Stream.concat(service.finalizers().stream(), Stream.of(Service.FINALIZER)).toList()));
  }

  @Override
  public void removeFinalizer(Service service) {
    write(
        service,
        copy(
            service,
            service.deleting(),
            service.finalizers().stream().filter(name -> !name.equals(Service.FINALIZER)).toList(),
            service.annotations(),
            service.ingress(),
            Optional.empty()));
  }

  @Override
  public Service annotate(Service service, Map<String, String> annotations) {
    var merged = new TreeMap<>(service.annotations());
    annotations.forEach(
        (key, value) -> merged.compute(key, (_, _) -> value.isEmpty() ? null : value));
    return write(
        service,
        copy(
            service,
            service.deleting(),
            service.finalizers(),
            merged,
            service.ingress(),
            service.condition()));
  }

  @Override
  public Service setStatus(Service service, List<Ingress> ingress, Optional<Condition> condition) {
    return write(
        service,
        copy(
            service,
            service.deleting(),
            service.finalizers(),
            service.annotations(),
            ingress,
            condition));
  }

  @Override
  public boolean apply(Node node, NodeStep step) {
    if (!nodeAdmission.test(step)) {
      return false;
    }
    nodeWrites.add(step);
    var draft = NodeDraft.of(nodes.get(node.name()));
    switch (step) {
      case NodeStep.SetAddresses(var addresses) -> put(draft.addresses(addresses));
      case NodeStep.Initialise(var id, var labels) ->
          put(draft.providerId(id).labels(labels).untaint(Node.UNINITIALIZED_TAINT));
      case NodeStep.SetLabels(var labels) -> put(draft.labels(labels));
      case NodeStep.AddShutdownTaint _ -> put(draft.taint(NodePlanner.SHUTDOWN_TAINT));
      case NodeStep.RemoveShutdownTaint _ -> put(draft.untaint(NodePlanner.SHUTDOWN_TAINT));
      case NodeStep.AddOutOfServiceTaint _ ->
          put(draft.taint(OutOfServicePolicy.TAINT, OutOfServicePolicy.OWN_VALUE));
      case NodeStep.RemoveOutOfServiceTaint _ -> put(draft.untaint(OutOfServicePolicy.TAINT));
      case NodeStep.Delete _ -> deleteNode(node.name());
    }
    return true;
  }

  @Override
  public void normal(ObjectRef about, String reason, String message) {
    events.add(new Event("Normal", about.name(), reason, message));
  }

  @Override
  public void warning(ObjectRef about, String reason, String message) {
    events.add(new Event("Warning", about.name(), reason, message));
  }

  public static Service copy(
      Service old,
      boolean deleting,
      List<String> finalizers,
      Map<String, String> annotations,
      List<Ingress> ingress,
      Optional<Condition> condition) {
    return new Service(
        old.name(),
        old.uid(),
        old.resourceVersion(),
        old.created(),
        deleting,
        finalizers,
        annotations,
        old.spec(),
        ingress,
        condition);
  }

  private static Service withFinalizers(Service old, List<String> finalizers) {
    return copy(old, old.deleting(), finalizers, old.annotations(), old.ingress(), old.condition());
  }

  private Service write(Service seen, Service wanted) {
    return aroundWrite.apply(
        () -> {
          if (readFresh(seen.name())
              .filter(stored -> stored.resourceVersion().equals(seen.resourceVersion()))
              .isEmpty()) {
            throw new StaleServiceException(seen.name());
          }
          writes++;
          return store(admission.apply(wanted));
        });
  }

  private Service store(Service service) {
    var stored =
        new Service(
            service.name(),
            service.uid(),
            String.valueOf(++version),
            service.created(),
            service.deleting(),
            service.finalizers(),
            service.annotations(),
            service.spec(),
            service.ingress(),
            service.condition());
    if (stored.deleting() && stored.finalizers().isEmpty()) {
      services.remove(stored.name());
    } else {
      services.put(stored.name(), stored);
    }
    onChange.run();
    return stored;
  }
}
