package occm.core.kube;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import occm.core.model.Change;
import occm.core.model.ClusterView;
import occm.core.model.EndpointSlice;
import occm.core.model.GatedPod;
import occm.core.model.Namespace;
import occm.core.model.Node;
import occm.core.model.SecretRead;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.time.Interruptible;
import occm.core.time.Timekeeper;

/** The cluster as the API server lists it. It is empty until {@link #list()} has succeeded. */
public final class CachedCluster implements ClusterView {
  private final Store<Node> nodes = new Store<>();
  private final Store<Service> services = new Store<>();
  private final Store<EndpointSlice> slices = new Store<>();
  private final Store<Namespace> namespaces = new Store<>();
  private final Store<GatedPod> pods = new Store<>();
  private final NamedSecrets secrets;
  private final List<Informer<?>> informers = new ArrayList<>();

  /** It shows none of a kind that is not given. */
  public CachedCluster(KubeClient client, Set<CachedKind> kinds, Timekeeper time) {
    secrets = new NamedSecrets(client, time);
    informers.add(
        new Informer<>(
            Informer.Source.all("", "Nodes"),
            client,
            item -> Optional.of(NodeRecords.from(item)),
            nodes,
            time));
    for (var kind : kinds) {
      var source = Informer.Source.all(kind.group(), kind.plural());
      informers.add(
          switch (kind) {
            case SERVICES ->
                new Informer<>(
                    source, client, item -> Optional.of(ServiceRecords.from(item)), services, time);
            case ENDPOINT_SLICES ->
                new Informer<>(
                    source,
                    client,
                    item -> Optional.of(OptionalRecords.endpointSlice(item)),
                    slices,
                    time);
            case NAMESPACES ->
                new Informer<>(
                    source,
                    client,
                    item -> Optional.of(OptionalRecords.namespace(item)),
                    namespaces,
                    time);
            case PODS -> new Informer<>(source, client, OptionalRecords::gatedPod, pods, time);
          });
    }
  }

  /** Reads everything once, or throws a {@code ProblemException}. */
  public void list() {
    informers.forEach(Informer::list);
  }

  /** Follows changes for as long as the process lives. */
  public void follow() {
    secrets.follow();
    for (var informer : informers) {
      Thread.ofVirtual().name("informer").start(Interruptible.of(informer::follow));
    }
  }

  /** Whether a list or watch has hung. One that fails and is retried has not. */
  public boolean isIdleFor(Duration limit) {
    return informers.stream().anyMatch(informer -> informer.idleFor().compareTo(limit) >= 0);
  }

  @Override
  public List<Node> nodes() {
    return nodes.all();
  }

  @Override
  public Optional<Node> node(String name) {
    return nodes.get(name);
  }

  @Override
  public List<Service> services() {
    return services.all();
  }

  @Override
  public Optional<Service> service(ServiceName name) {
    return services.get(name.toString());
  }

  @Override
  public void onNodeChange(Consumer<Change<Node>> listener) {
    nodes.listen(listener);
  }

  @Override
  public void onServiceChange(Consumer<Change<Service>> listener) {
    services.listen(listener);
  }

  @Override
  public List<EndpointSlice> endpointSlices(ServiceName service) {
    return slices.inNamespace(service.namespace()).stream()
        .filter(slice -> slice.service().equals(service))
        .toList();
  }

  @Override
  public Optional<Namespace> namespace(String name) {
    return namespaces.get(name);
  }

  @Override
  public void onEndpointSliceChange(Consumer<Change<EndpointSlice>> listener) {
    slices.listen(listener);
  }

  @Override
  public void onNamespaceChange(Consumer<Change<Namespace>> listener) {
    namespaces.listen(listener);
  }

  @Override
  public Collection<GatedPod> gatedPods(String namespace) {
    return pods.inNamespace(namespace);
  }

  @Override
  public void onGatedPodChange(Consumer<Change<GatedPod>> listener) {
    pods.listen(listener);
  }

  @Override
  public Map<String, SecretRead> secrets(ServiceName user, Set<String> names) {
    return secrets.read(user, names);
  }

  @Override
  public void onSecretChange(Consumer<ServiceName> listener) {
    secrets.listen(listener);
  }
}
