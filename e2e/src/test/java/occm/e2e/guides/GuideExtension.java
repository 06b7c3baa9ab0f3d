package occm.e2e.guides;

import occm.sim.Simulator;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** Gives each {@link GuideTest} a namespace in the cluster that all guides share. */
final class GuideExtension implements ParameterResolver, TestExecutionExceptionHandler {
  private static final ExtensionContext.Namespace STORE =
      ExtensionContext.Namespace.create(GuideExtension.class);

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Guide.class;
  }

  @Override
  public Guide resolveParameter(ParameterContext parameter, ExtensionContext context) {
    var test = context.getRequiredTestMethod().getAnnotation(GuideTest.class);
    var page = GuidePage.read(test.value());
    var config = test.ownCluster() ? String.join("\n", page.blocks("ini")) : "";
    // A store closes what it holds: a test's store after the test, and the root's after all tests.
    var cluster =
        (test.ownCluster() ? context : context.getRoot())
            .getStore(STORE)
            .getOrComputeIfAbsent(
                test.ownCluster() ? "own" : "shared",
                _ -> GuideCluster.start(new Simulator().listen(), "first", config),
                GuideCluster.class);
    context.getStore(STORE).put("log", cluster.controller().process().logFile());
    return Guide.inNewNamespace(page, cluster);
  }

  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    failure.addSuppressed(
        new AssertionError("The controller's log is " + context.getStore(STORE).get("log")));
    throw failure;
  }
}
