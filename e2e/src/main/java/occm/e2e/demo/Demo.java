package occm.e2e.demo;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import java.io.Console;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import occm.e2e.ControlPlane;
import occm.e2e.Controller;
import occm.e2e.Launch;
import occm.sim.Addressing;
import occm.sim.Simulator;
import org.awaitility.core.ConditionTimeoutException;

/** Starts a cluster, a cloud and the controller, and runs the {@link DemoSteps}. */
public final class Demo {
  private final DemoOutput output = new DemoOutput(System.out, wantsColour());

  private Demo() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    System.exit(new Demo().run(List.of(arguments).contains("--once")));
  }

  private int run(boolean once) throws IOException, InterruptedException {
    output.step("Starting etcd, kube-apiserver and a simulated OpenStack");
    try (var cluster = ControlPlane.start();
        var cloud = startCloud();
        var _ = cluster.client().v1().events().watch(new EventPrinter(output));
        var steps = new DemoSteps(cluster.client(), cloud, output);
        var controller =
            new Launch(cluster, cloud.cloudConf(), _ -> {})
                .configured(
                    "[LoadBalancer]", "manage-security-groups=true", "drift-check-interval=5s")
                .start()) {
      output.result(
          "Kubernetes "
              + cluster.client().getKubernetesVersion().getGitVersion()
              + " at "
              + cluster.client().getMasterUrl());
      output.result("Keystone at " + cloud.authUrl());
      output.step("Starting the controller, with the DaemonSet's arguments and rights");
      try {
        controller.awaitReady();
        output.result("Logged in and ready");
        var url = steps.run();
        if (once) {
          output.step("The traffic arrived");
          return 0;
        }
        suggestCommands(cluster, controller, url);
        controller.process().join();
      } catch (ConditionTimeoutException e) {
        System.err.println(e.getMessage());
      }
      System.err.println(controller.process().report());
      return 1;
    }
  }

  private static boolean wantsColour() {
    return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent()
        && System.getenv("NO_COLOR") == null;
  }

  private Simulator startCloud() {
    // A range of its own, so that two demos can run at once.
    var addressing = Addressing.loopback(ThreadLocalRandom.current().nextInt(1, 255));
    var cloud = new Simulator(InstantSource.system(), 0, addressing).listen().forwardTraffic();
    cloud.settings().bootTime(Duration.ofSeconds(2));
    cloud.afterWrite(call -> output.detail("OpenStack", call.method() + " /" + call.path()));
    return cloud;
  }

  private void suggestCommands(ControlPlane cluster, Controller controller, URI url) {
    output.step("It is all still running. In another terminal, try:");
    output.line("alias kubectl=" + System.getProperty("occm.kubectl"));
    output.line("export KUBECONFIG=" + cluster.adminKubeconfig());
    output.line("kubectl get nodes,services -o wide");
    output.line("kubectl describe service web");
    output.line("curl " + url);
    output.line("kubectl delete service web");
    output.line("tail -f " + controller.process().logFile());
    output.step("Ctrl-C stops everything");
  }

  private record EventPrinter(DemoOutput output) implements Watcher<Event> {
    @Override
    public void eventReceived(Action action, Event event) {
      output.detail("Event", event.getInvolvedObject().getName() + ": " + event.getMessage());
    }

    @Override
    public void onClose(WatcherException cause) {
      output.detail("Event", "no more are shown: " + cause.getMessage());
    }
  }
}
