package occm.e2e.install;

import static occm.e2e.NewService.aService;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import occm.e2e.Controller;
import occm.e2e.Folder;
import occm.e2e.Launch;
import occm.e2e.Loopback;
import occm.e2e.Testbed;

/** What each package must be seen to do: initialise a Node, serve a Service, and clean up. */
final class MainJob {
  private MainJob() {}

  static void isDone(Testbed bed) {
    var server = bed.node("worker-0");
    assertThat(bed.awaitInitialised("worker-0").getSpec().getProviderID())
        .isEqualTo(server.providerId());

    aService("web").createIn(bed.kube());
    var address = bed.awaitAddress("web");
    assertThat(bed.cloud().tenant().list(NETWORK, "floatingips"))
        .extracting(floating -> floating.path("floating_ip_address").asString())
        .containsExactly(address);

    bed.deleteService("web");
    assertThat(bed.cloud().tenant().list(LOAD_BALANCER, "lbaas/loadbalancers")).isEmpty();
    assertThat(bed.cloud().tenant().list(NETWORK, "floatingips")).isEmpty();
  }

  static void isDoneAsTheDaemonSetsPod(Image image, Testbed bed) throws IOException {
    var secret = Folder.create("secret");
    var cloudConf =
        secret.write("cloud.conf", bed.cloud().cloudConf().replace(Loopback.HOST, "keystone.test"));
    image.root().write("etc/hosts", Loopback.HOST + " localhost keystone.test\n");
    int port = Loopback.freePort();
    var args = new ArrayList<>(List.of(Image.BINARY));
    args.addAll(Launch.daemonSetArguments(Path.of("/etc/config/cloud.conf")));
    args.add("--secure-port=" + port);

    var pod =
        image.run(
            image.config().path("User").asInt(),
            Map.of("/etc/config", secret, Kubelet.ACCOUNT_PATH, Kubelet.account(bed.cluster())),
            Kubelet.environment(bed.cluster()),
            image.commandLine(List.of(), args));
    var controller = new Controller(bed.keep(pod), cloudConf, port);

    controller.awaitReady();
    isDone(bed);
    assertThat(image.config().path("User").asInt()).isEqualTo(1001);
    assertThat(controller.get("/metrics", bed.cluster().adminToken()).body())
        .contains("openstack_api_requests_total");
  }
}
