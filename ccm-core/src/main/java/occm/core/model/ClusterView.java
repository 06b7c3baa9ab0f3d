package occm.core.model;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The cached Nodes and Services. It may lag behind the API server. */
public interface ClusterView {
  /** Sorted by name. The same list is returned until a Node changes. */
  List<Node> nodes();

  Optional<Node> node(String name);

  List<Service> services();

  Optional<Service> service(ServiceName name);

  /** None unless a setting needs them. */
  List<EndpointSlice> endpointSlices(ServiceName service);

  /** Empty also unless a setting needs it. */
  Optional<Namespace> namespace(String name);

  /** None unless a setting needs them. */
  Collection<GatedPod> gatedPods(String namespace);

  /**
   * Reads these Secrets of the Service's namespace, and follows them for as long as its latest call
   * names them.
   */
  Map<String, SecretRead> secrets(ServiceName user, Set<String> names);

  /** Calls the listener with each Service that names a Secret which has changed. */
  void onSecretChange(Consumer<ServiceName> listener);

  /**
   * Calls the listener with each existing Node as an addition, and then with every change to a
   * field of {@link Node}.
   */
  void onNodeChange(Consumer<Change<Node>> listener);

  /** As {@link #onNodeChange}, for Services. */
  void onServiceChange(Consumer<Change<Service>> listener);

  void onEndpointSliceChange(Consumer<Change<EndpointSlice>> listener);

  void onNamespaceChange(Consumer<Change<Namespace>> listener);

  void onGatedPodChange(Consumer<Change<GatedPod>> listener);
}
