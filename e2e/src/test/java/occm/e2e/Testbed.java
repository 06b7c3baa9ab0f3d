package occm.e2e;

import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gives each test an empty cluster and a new cloud, and stops what the test started. A failure
 * carries the end of each log. The API server starts once, for all the tests of a JVM.
 */
public final class Testbed implements BeforeEachCallback, AfterEachCallback {
  private final List<Program> programs = new ArrayList<>();
  private ControlPlane cluster;

  @Override
  public void beforeEach(ExtensionContext context) {
    cluster =
        context
            .getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(
                ControlPlane.class, _ -> ControlPlane.start(), ControlPlane.class);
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
    if (cluster != null) {
      cluster.clear();
    }
  }

  public ControlPlane cluster() {
    return cluster;
  }

  /** An administrator's client, in the namespace {@code default}. */
  public KubernetesClient kube() {
    return cluster.client();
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
