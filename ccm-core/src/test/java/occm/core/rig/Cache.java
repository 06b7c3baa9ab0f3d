package occm.core.rig;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import occm.core.model.Change;
import occm.core.model.ClusterView;
import occm.core.model.EndpointSlice;
import occm.core.model.GatedPod;
import occm.core.model.Namespace;
import occm.core.model.Node;
import occm.core.model.SecretRead;
import occm.core.model.Service;
import occm.core.model.ServiceName;

/** An informer's copy of the API server, which can be made to lag. */
public final class Cache implements ClusterView {
  private final ApiServer server;
  private final List<Consumer<Change<Node>>> nodeListeners = new ArrayList<>();
  private final List<Consumer<Change<Service>>> serviceListeners = new ArrayList<>();
  private Map<String, Node> nodes = Map.of();
  private Map<ServiceName, Service> services = Map.of();
  private final List<Consumer<Change<EndpointSlice>>> sliceListeners = new ArrayList<>();
  private final List<Consumer<Change<Namespace>>> namespaceListeners = new ArrayList<>();
  private Map<ServiceName, EndpointSlice> slices = Map.of();
  private Map<String, Namespace> namespaces = Map.of();
  private final List<Consumer<Change<GatedPod>>> podListeners = new ArrayList<>();
  private Map<String, GatedPod> pods = Map.of();
  private final List<Consumer<ServiceName>> secretListeners = new ArrayList<>();
  private final Map<ServiceName, Set<String>> secretsByUser = new LinkedHashMap<>();
  private Map<String, SecretRead> secrets = Map.of();
  private boolean frozen;

  public Cache(ApiServer server) {
    this.server = server;
    server.onChange = this::catchUp;
    catchUp();
  }

  public void freeze() {
    frozen = true;
  }

  public void thaw() {
    frozen = false;
    catchUp();
  }

  @Override
  public List<Node> nodes() {
    return List.copyOf(nodes.values());
  }

  @Override
  public Optional<Node> node(String name) {
    return Optional.ofNullable(nodes.get(name));
  }

  @Override
  public List<Service> services() {
    return List.copyOf(services.values());
  }

  @Override
  public Optional<Service> service(ServiceName name) {
    return Optional.ofNullable(services.get(name));
  }

  @Override
  public void onNodeChange(Consumer<Change<Node>> listener) {
    nodeListeners.add(listener);
    tell(Map.of(), nodes, List.of(listener));
  }

  @Override
  public void onServiceChange(Consumer<Change<Service>> listener) {
    serviceListeners.add(listener);
    tell(Map.of(), services, List.of(listener));
  }

  @Override
  public List<EndpointSlice> endpointSlices(ServiceName service) {
    return slices.values().stream().filter(slice -> slice.service().equals(service)).toList();
  }

  @Override
  public Optional<Namespace> namespace(String name) {
    return Optional.ofNullable(namespaces.get(name));
  }

  @Override
  public void onEndpointSliceChange(Consumer<Change<EndpointSlice>> listener) {
    sliceListeners.add(listener);
    tell(Map.of(), slices, List.of(listener));
  }

  @Override
  public void onNamespaceChange(Consumer<Change<Namespace>> listener) {
    namespaceListeners.add(listener);
    tell(Map.of(), namespaces, List.of(listener));
  }

  @Override
  public Collection<GatedPod> gatedPods(String namespace) {
    return pods.values().stream().filter(pod -> pod.namespace().equals(namespace)).toList();
  }

  @Override
  public void onGatedPodChange(Consumer<Change<GatedPod>> listener) {
    podListeners.add(listener);
    tell(Map.of(), pods, List.of(listener));
  }

  @Override
  public Map<String, SecretRead> secrets(ServiceName user, Set<String> names) {
    secretsByUser.put(user, names);
    return secretsOf(user, secrets);
  }

  @Override
  public void onSecretChange(Consumer<ServiceName> listener) {
    secretListeners.add(listener);
  }

  private Map<String, SecretRead> secretsOf(ServiceName user, Map<String, SecretRead> all) {
    return secretsByUser.get(user).stream()
        .collect(
            toMap(
                name -> name,
                name -> all.getOrDefault(user.namespace() + "/" + name, new SecretRead.Missing())));
  }

  private void catchUp() {
    if (frozen) {
      return;
    }
    var oldNodes = nodes;
    var oldServices = services;
    var oldSlices = slices;
    var oldSecrets = secrets;
    secrets = Map.copyOf(server.secrets);
    var oldPods = pods;
    pods = new LinkedHashMap<>(server.gatedPods);
    var oldNamespaces = namespaces;
    slices = new LinkedHashMap<>(server.slices);
    namespaces = new LinkedHashMap<>(server.namespaces);
    nodes = new LinkedHashMap<>(server.nodes);
    services = new LinkedHashMap<>(server.services);
    tell(oldNodes, nodes, nodeListeners);
    tell(oldServices, services, serviceListeners);
    tell(oldSlices, slices, sliceListeners);
    tell(oldPods, pods, podListeners);
    secretsByUser.keySet().stream()
        .filter(user -> !secretsOf(user, oldSecrets).equals(secretsOf(user, secrets)))
        .toList()
        .forEach(user -> secretListeners.forEach(listener -> listener.accept(user)));
    tell(oldNamespaces, namespaces, namespaceListeners);
  }

  private static <K, T> void tell(
      Map<K, T> before, Map<K, T> after, List<Consumer<Change<T>>> listeners) {
    Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .map(
            key ->
                new Change<>(
                    Optional.ofNullable(before.get(key)), Optional.ofNullable(after.get(key))))
        .filter(change -> !change.before().equals(change.after()))
        .forEach(change -> listeners.forEach(listener -> listener.accept(change)));
  }
}
