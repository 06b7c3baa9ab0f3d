package occm.openstack.regions;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import occm.core.model.Change;
import occm.core.model.ClusterView;
import occm.core.model.EndpointSlice;
import occm.core.model.GatedPod;
import occm.core.model.Namespace;
import occm.core.model.Node;
import occm.core.model.SecretRead;
import occm.core.model.Service;
import occm.core.model.ServiceName;

/**
 * Part of a cluster. An object that enters or leaves the part shows as an addition or a deletion.
 */
public final class FilteredCluster implements ClusterView {
  private final ClusterView whole;
  private final Part<Node> nodes;
  private final Part<Service> services;

  public FilteredCluster(ClusterView whole, Predicate<Node> nodes, Predicate<Service> services) {
    this.whole = whole;
    this.nodes = new Part<>(nodes);
    this.services = new Part<>(services);
  }

  @Override
  public List<Node> nodes() {
    return nodes.of(whole.nodes());
  }

  @Override
  public Optional<Node> node(String name) {
    return whole.node(name).filter(nodes.shown);
  }

  @Override
  public List<Service> services() {
    return services.of(whole.services());
  }

  @Override
  public Optional<Service> service(ServiceName name) {
    return whole.service(name).filter(services.shown);
  }

  @Override
  public void onNodeChange(Consumer<Change<Node>> listener) {
    whole.onNodeChange(nodes.filtering(listener));
  }

  @Override
  public void onServiceChange(Consumer<Change<Service>> listener) {
    whole.onServiceChange(services.filtering(listener));
  }

  @Override
  public List<EndpointSlice> endpointSlices(ServiceName service) {
    return whole.endpointSlices(service);
  }

  @Override
  public Optional<Namespace> namespace(String name) {
    return whole.namespace(name);
  }

  @Override
  public void onEndpointSliceChange(Consumer<Change<EndpointSlice>> listener) {
    whole.onEndpointSliceChange(listener);
  }

  @Override
  public void onNamespaceChange(Consumer<Change<Namespace>> listener) {
    whole.onNamespaceChange(listener);
  }

  @Override
  public Collection<GatedPod> gatedPods(String namespace) {
    return whole.gatedPods(namespace);
  }

  @Override
  public void onGatedPodChange(Consumer<Change<GatedPod>> listener) {
    whole.onGatedPodChange(listener);
  }

  @Override
  public Map<String, SecretRead> secrets(ServiceName user, Set<String> names) {
    return whole.secrets(user, names);
  }

  @Override
  public void onSecretChange(Consumer<ServiceName> listener) {
    whole.onSecretChange(listener);
  }

  private static final class Part<T> {
    private final Predicate<T> shown;
    private List<T> source = List.of();
    private List<T> filtered = List.of();

    Part(Predicate<T> shown) {
      this.shown = shown;
    }

    // Callers notice a change by the list's identity.
    @SuppressWarnings("ReferenceEquality")
    synchronized List<T> of(List<T> all) {
      if (all != source) {
        source = all;
        filtered = all.stream().filter(shown).toList();
      }
      return filtered;
    }

    Consumer<Change<T>> filtering(Consumer<Change<T>> listener) {
      return change -> {
        var part = new Change<>(change.before().filter(shown), change.after().filter(shown));
        if (part.before().isPresent() || part.after().isPresent()) {
          listener.accept(part);
        }
      };
    }
  }
}
