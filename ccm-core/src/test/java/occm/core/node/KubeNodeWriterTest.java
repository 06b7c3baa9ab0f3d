package occm.core.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import occm.core.kube.KubeClient;
import occm.core.kube.KubeConnection;
import occm.core.kubeconfig.KubeConfigs;
import occm.core.model.Node;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.rig.NodeDraft;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The races that a real API server cannot be made to show on demand. */
class KubeNodeWriterTest {
  private static final Node NODE = NodeDraft.aNode("n").taint(NodePlanner.SHUTDOWN_TAINT).build();

  private final List<String> bodies = new CopyOnWriteArrayList<>();
  private volatile int status;
  private volatile String causes = "";
  private HttpServer server;
  private KubeClient client;

  @BeforeEach
  void serveFailures() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/api/v1/nodes/n",
        exchange -> {
          bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          var answer =
              "{\"kind\":\"Status\",\"apiVersion\":\"v1\",\"code\":%d,\"details\":{\"causes\":[%s]}}"
                  .formatted(status, causes)
                  .getBytes(UTF_8);
          exchange.sendResponseHeaders(status, answer.length);
          exchange.getResponseBody().write(answer);
          exchange.close();
        });
    server.start();
    var time = new ManualTime();
    var config =
        KubeConfigs.resolve(
            "", "http://127.0.0.1:" + server.getAddress().getPort(), Map.of(), time);
    client =
        new KubeConnection(
                config, "test", new KubeConnection.Rate(-1, 1), time, new SimpleMeterRegistry())
            .client();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void noWriteCanHitALaterNodeOfTheSameName() {
    status = 409;
    var steps =
        List.of(
            new NodeStep.Delete(),
            new NodeStep.SetAddresses(List.of()),
            new NodeStep.Initialise("id", Map.of()),
            new NodeStep.SetLabels(Map.of()),
            new NodeStep.AddShutdownTaint(),
            new NodeStep.RemoveShutdownTaint(),
            new NodeStep.AddOutOfServiceTaint(Duration.ZERO),
            new NodeStep.RemoveOutOfServiceTaint());

    assertThat(steps).noneMatch(step -> new KubeNodeWriter(client, () -> {}).apply(NODE, step));
    assertThat(bodies.removeFirst()).contains("\"preconditions\":{\"uid\":\"uid-n\"}");
    assertThat(bodies)
        .hasSize(7)
        .allMatch(
            body ->
                body.startsWith(
                    "[{\"op\":\"test\",\"path\":\"/metadata/uid\",\"value\":\"uid-n\"}"));
  }

  @Test
  void aFailedTestMeansTryAgainButAnInvalidValueIsAProblem() {
    var writer = new KubeNodeWriter(client, () -> {});
    status = 422;
    assertThat(writer.apply(NODE, new NodeStep.RemoveShutdownTaint())).isFalse();
    causes = "{\"field\":\"spec.taints\"}";
    assertThatThrownBy(() -> writer.apply(NODE, new NodeStep.AddShutdownTaint()))
        .isInstanceOf(ProblemException.class);
  }

  @Test
  void aDeposedLeaderSendsNothing() {
    var writer =
        new KubeNodeWriter(
            client,
            () -> {
              throw new ProblemException(Reason.NOT_LEADER, "The Lease was lost.", "");
            });
    assertThatThrownBy(() -> writer.apply(NODE, new NodeStep.Delete()))
        .hasMessage("The Lease was lost.");
    assertThat(bodies).isEmpty();
  }

  @Test
  void onlyOurOutOfServiceTaintIsRemovedAndOnlyIfItIsStillOurs() {
    status = 409;
    var node =
        NodeDraft.aNode("n")
            .taint(OutOfServicePolicy.TAINT, "nodeshutdown")
            .taint(OutOfServicePolicy.TAINT, OutOfServicePolicy.OWN_VALUE)
            .build();

    new KubeNodeWriter(client, () -> {}).apply(node, new NodeStep.RemoveOutOfServiceTaint());

    assertThat(bodies.getFirst())
        .contains(
            "{\"op\":\"test\",\"path\":\"/spec/taints/1/value\",\"value\":\"server-stopped\"}")
        .doesNotContain("/spec/taints/0");
  }
}
