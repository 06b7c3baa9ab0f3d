package occm.e2e;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import occm.sim.Server;
import occm.sim.Simulator;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gives each test an empty cluster and a new cloud, and stops what the test started. A failure
 * carries the end of each log. Clusters are emptied and reused, by one test at a time.
 */
public final class Testbed implements BeforeEachCallback, AfterEachCallback {
  private final List<Program> programs = new ArrayList<>();
  private final Supplier<Simulator> newCloud;
  private ControlPlanePool pool;
  private ControlPlane cluster;
  private Simulator cloud;

  public Testbed() {
    this(Simulator::new);
  }

  /** For a cloud with other addresses, or one that forwards traffic. */
  public Testbed(Supplier<Simulator> newCloud) {
    this.newCloud = newCloud;
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    pool =
        context
            .getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(
                ControlPlanePool.class, _ -> new ControlPlanePool(), ControlPlanePool.class);
    cluster = pool.take();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    context
        .getExecutionException()
        .ifPresent(
            failure ->
                programs.forEach(program -> failure.addSuppressed(new Log(program.report()))));
    programs.forEach(Program::close);
    programs.clear();
    if (cloud != null) {
      cloud.close();
      cloud = null;
    }
    if (cluster != null) {
      pool.giveBack(cluster);
    }
  }

  public ControlPlane cluster() {
    return cluster;
  }

  /** An administrator's client, in the namespace {@code default}. */
  public KubernetesClient kube() {
    return cluster.client();
  }

  public synchronized Simulator cloud() {
    if (cloud == null) {
      cloud = newCloud.get().listen();
    }
    return cloud;
  }

  /** A controller for this cluster and cloud, yet to be started. */
  public Launch controller() {
    return new Launch(cluster, cloud().cloudConf(), controller -> keep(controller.process()));
  }

  /** Boots a server on these networks, or on {@code private}, and registers its Node. */
  public Server node(String name, String... networkIds) {
    var server = cloud().servers().add(name, networkIds);
    NewNode.aNode(name).createIn(kube());
    return server;
  }

  public Node awaitInitialised(String node) {
    return KubeWaits.awaitInitialised(kube(), node);
  }

  /** Waits for a Service in {@code default} to publish an IP address or a host name. */
  public String awaitAddress(String service) {
    return KubeWaits.awaitAddress(kube(), service);
  }

  /**
   * Deletes a Service in {@code default}, and waits until the controller has removed its finalizer.
   */
  public void deleteService(String name) {
    var service = kube().services().withName(name);
    service.delete();
    Polling.await("Service " + name + " is gone").until(() -> service.get() == null);
  }

  /** Stops this program with the test, and shows its log if the test fails. */
  public Program keep(Program program) {
    programs.add(program);
    return program;
  }

  private static final class Log extends RuntimeException {
    Log(String text) {
      super(text, null, false, false);
    }
  }
}
