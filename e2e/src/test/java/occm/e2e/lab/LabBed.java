package occm.e2e.lab;

import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.ServicePortBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import occm.e2e.Controller;
import occm.e2e.Launch;
import occm.e2e.NewService;
import occm.e2e.Polling;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gives a class of packet tests the lab, its {@link Machines} and one controller, and deletes its
 * Services at the end. The cluster can have only one controller, so the classes take turns.
 */
final class LabBed implements BeforeAllCallback, AfterAllCallback, AfterEachCallback {
  private final UnaryOperator<Launch> configuration;
  private final AtomicInteger portsTaken = new AtomicInteger();
  private Lab lab;
  private Machines machines;
  private Controller controller;

  LabBed(UnaryOperator<Launch> configuration) {
    this.configuration = configuration;
  }

  /** With managed security groups, and these further keys of {@code [LoadBalancer]}. */
  static LabBed managed(String... keys) {
    return new LabBed(
        launch ->
            launch.configured("[LoadBalancer]", "manage-security-groups=true").configured(keys));
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    lab = new Lab();
    machines = new Machines(lab);
    machines.prepare();
    start("");
    deleteServices();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    context
        .getExecutionException()
        .ifPresent(
            failure ->
                failure.addSuppressed(
                    new Exception("The controller's log is " + controller.process().logFile())));
  }

  @Override
  public void afterAll(ExtensionContext context) {
    if (controller != null) {
      try {
        if (!Boolean.getBoolean("lab.keep")) {
          deleteServices();
        }
      } finally {
        controller.close();
        lab.close();
      }
    }
  }

  /** Replaces the controller with one that also has this text in cloud.conf. */
  void restart(String moreConfig) {
    deleteServices();
    controller.close();
    start(moreConfig);
  }

  private void start(String moreConfig) {
    var quick =
        lab.controller(started -> controller = started)
            .configured(
                "[LoadBalancer]",
                "drift-check-interval=30s",
                "monitor-delay=3s",
                "monitor-timeout=2s",
                "monitor-max-retries-down=2");
    configuration.apply(quick).configured(moreConfig).start().awaitReady();
  }

  private void deleteServices() {
    var services = lab.kube().services().inAnyNamespace().withoutLabel("component", "apiserver");
    services.list().getItems().forEach(service -> lab.kube().resource(service).delete());
    Polling.await("the Services are gone")
        .pollInterval(Duration.ofMillis(500))
        .atMost(Duration.ofMinutes(6))
        .until(() -> services.list().getItems().isEmpty());
  }

  Lab lab() {
    return lab;
  }

  Machines machines() {
    return machines;
  }

  /** Sends from the world outside. */
  Traffic outside() {
    return from("client");
  }

  Traffic from(String place) {
    return new Traffic(lab.caller(place));
  }

  /** Pod members with one target port share their rules, so each Service gets its own. */
  int podPort() {
    return Machines.POD_PORTS.get(portsTaken.getAndIncrement() % Machines.POD_PORTS.size());
  }

  static ServicePort port(String protocol, int port, int target) {
    return new ServicePortBuilder()
        .withName("port-" + port)
        .withProtocol(protocol)
        .withPort(port)
        .withTargetPort(new IntOrString(target))
        .build();
  }

  /**
   * A Service that leads from TCP 80 to all pods. The annotations are as for {@link
   * LabService#annotate}.
   */
  LabService create(String name, String... annotations) {
    return create(name, _ -> {}, annotations);
  }

  LabService create(String name, Consumer<Service> change, String... annotations) {
    var service = NewService.aService(name).build();
    service.getSpec().setSelector(Machines.firstPods(3));
    service.getSpec().setPorts(new ArrayList<>(List.of(port("TCP", 80, podPort()))));
    LabService.annotate(service, annotations);
    change.accept(service);
    return new LabService(lab, service);
  }

  /** {@code externalTrafficPolicy: Local}, with a pod on one of the three Nodes. */
  static void local(Service service) {
    service.getSpec().setExternalTrafficPolicy("Local");
    service.getSpec().setSelector(Machines.firstPods(1));
  }

  static void udp(Service service) {
    service.getSpec().getPorts().forEach(port -> port.setProtocol("UDP"));
  }
}
