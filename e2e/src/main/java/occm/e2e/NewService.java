package occm.e2e;

import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.Locale;
import java.util.function.Consumer;

/** A Service of type LoadBalancer, by default in {@code default}. With no port given, TCP 80. */
public final class NewService {
  private final Service service;

  private NewService(String name) {
    service =
        new ServiceBuilder()
            .withNewMetadata()
            .withNamespace("default")
            .withName(name)
            .endMetadata()
            .withNewSpec()
            .withType("LoadBalancer")
            .endSpec()
            .build();
  }

  public static NewService aService(String name) {
    return new NewService(name);
  }

  public NewService in(String namespace) {
    service.getMetadata().setNamespace(namespace);
    return this;
  }

  public NewService port(int port) {
    return port("TCP", port);
  }

  public NewService port(String protocol, int port) {
    var name = protocol.toLowerCase(Locale.ROOT) + "-" + port;
    service.setSpec(
        service
            .getSpec()
            .edit()
            .addNewPort()
            .withName(name)
            .withProtocol(protocol)
            .withPort(port)
            .endPort()
            .build());
    return this;
  }

  public NewService annotated(String key, String value) {
    service.setMetadata(service.getMetadata().edit().addToAnnotations(key, value).build());
    return this;
  }

  /** Sets any other field. */
  public NewService with(Consumer<ServiceSpec> change) {
    change.accept(service.getSpec());
    return this;
  }

  public Service build() {
    return service.getSpec().getPorts().isEmpty() ? port(80).build() : service;
  }

  public Service createIn(KubernetesClient kube) {
    return kube.resource(build()).create();
  }
}
