package occm.octavia.service;

import static occm.octavia.rig.Given.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import occm.core.model.ServicePort.Protocol;
import occm.core.safety.Mode;
import occm.octavia.model.spec.Endpoint;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.rig.Given;
import occm.octavia.settings.value.NodeSelector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ServiceRequestsTest {
  private static final String TLS = "default-tls-container-ref";

  static Stream<Arguments> listeners() {
    return Stream.of(
        row(
            "each port gets a listener and a pool of its protocol",
            g -> g.service.port(Protocol.UDP, 53).port(Protocol.SCTP, 9),
            "TCP 80 -> TCP 30080",
            "UDP 53 -> UDP 30053",
            "SCTP 9 -> SCTP 30009"),
        row(
            "x-forwarded-for makes both HTTP",
            g -> g.annotate("x-forwarded-for", "true"),
            "HTTP 80 -> HTTP 30080"),
        row(
            "a certificate terminates TLS",
            g -> g.annotate(TLS, "ref"),
            "TERMINATED_HTTPS 80 -> HTTP 30080"),
        row(
            "proxy-protocol changes only the pool",
            g -> g.annotate("proxy-protocol", "true"),
            "TCP 80 -> PROXY 30080"),
        row(
            "also behind TLS",
            g -> g.annotate(TLS, "ref").annotate("proxy-protocol", "v2"),
            "TERMINATED_HTTPS 80 -> PROXYV2 30080"),
        row(
            "UDP ignores them, where upstream does not",
            g -> g.annotate("proxy-protocol", "v1").service.tcp().port(Protocol.UDP, 53),
            "UDP 53 -> UDP 30053, upstream UDP 53 -> PROXY 30053"),
        row(
            "True counts, where upstream overlooks it",
            g -> g.annotate("x-forwarded-for", "True"),
            "HTTP 80 -> HTTP 30080, upstream TCP 80 -> TCP 30080"),
        row(
            "an invalid setting takes its default",
            g -> g.annotate("proxy-protocol", "v9"),
            "TCP 80 -> TCP 30080"));
  }

  @ParameterizedTest
  @MethodSource
  void listeners(Given given, List<String> expected) {
    assertThat(given.request().spec().listeners())
        .map(ServiceRequestsTest::text)
        .isEqualTo(expected);
  }

  private static String text(ListenerSpec spec) {
    return "%s %d -> %s %d"
            .formatted(spec.protocol(), spec.port(), spec.poolProtocol(), spec.pool().memberPort())
        + spec.upstreamHandling()
            .map(spec::handledAs)
            .map(other -> ", upstream " + text(other))
            .orElse("");
  }

  static Stream<Arguments> endpoints() {
    return Stream.of(
        row("a Node that is not Ready is a member", g -> g.nodes.get("a").ready(false), "a", "b"),
        row("an excluded Node is not", g -> g.nodes.get("a").excluded(true), "b"),
        row(
            "nor, without draining, is one that the autoscaler is removing",
            g ->
                g.configure("drain-members=false")
                    .nodes
                    .get("b")
                    .taint("ToBeDeletedByClusterAutoscaler"),
            "a"),
        row(
            "node-selector picks by key",
            g -> g.annotate("node-selector", "edge").nodes.get("b").label("edge", "x"),
            "b"),
        row(
            "or leaves out by value",
            g -> g.annotate("node-selector", "pool!=jobs").nodes.get("b").label("pool", "jobs"),
            "a"),
        row(
            "or by key and value",
            g -> g.annotate("node-selector", "edge=y").nodes.get("b").label("edge", "x")),
        row(
            "with none eligible, all are listed so that existing members can stay",
            g -> g.nodes.values().forEach(node -> node.excluded(true)),
            "a",
            "b"));
  }

  @ParameterizedTest
  @MethodSource
  void endpoints(Given given, List<String> expected) {
    assertThat(given.request().spec().members().endpoints())
        .map(Endpoint::name)
        .isEqualTo(expected);
  }

  @Test
  void aMalformedSelectorSharesNoNodesWithAnEmptyOne() {
    var nodes = NodeEndpoints.NONE.with(List.of(new Given().nodes.get("a").build()), "");
    assertThat(nodes.candidates(List.of(NodeSelector.ANY), true).names()).containsExactly("a");
    assertThat(nodes.candidates(List.of(NodeSelector.NONE), true).names()).isEmpty();
  }

  static Stream<Arguments> goals() {
    return Stream.of(
        row("a LoadBalancer is served", _ -> {}, "SERVE REPAIR"),
        row("another type is released", g -> g.service.type("NodePort"), "RELEASE REPAIR"),
        row("a deleted one is deleted", Given::deleting, "DELETE REPAIR"),
        row("a Service's stricter mode counts", g -> g.annotate("mode", "paused"), "SERVE PAUSED"),
        row(
            "its laxer one does not",
            g -> g.mode(Mode.REPORT).annotate("mode", "repair"),
            "SERVE REPORT"));
  }

  @ParameterizedTest
  @MethodSource
  void goals(Given given, List<String> expected) {
    var request = given.request();

    assertThat(request.goal() + " " + request.inputs().mode()).isEqualTo(expected.getFirst());
  }
}
