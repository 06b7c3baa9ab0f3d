package occm.app.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import occm.app.command.terminal.Terminal;
import occm.app.log.Logging;
import occm.sim.Simulator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs commands in this process, on a simulated cloud and an API server that lists, and records
 * patches.
 */
abstract class Shell {
  static final String CLUSTER_UID = "11111111-1111-1111-1111-111111111111";
  static final String CLUSTER_TAG = "occm_cluster_" + CLUSTER_UID;

  static {
    // While one thread starts SLF4J, the others get a stand-in, which Logging cannot configure.
    LoggerFactory.getILoggerFactory();
  }

  record Outcome(int status, String out, String err) {
    JsonNode json() {
      return JsonMapper.shared().readTree(out);
    }

    void assertRefused(String... words) {
      assertThat(status).isEqualTo(1);
      assertThat(out).isEmpty();
      assertThat(err).hasLineCount(1).contains(words);
    }
  }

  @TempDir Path folder;
  final Simulator cloud = new Simulator().listen();
  final List<String> nodes = new CopyOnWriteArrayList<>();
  final List<String> services =
      new CopyOnWriteArrayList<>(
          List.of(
              "{'metadata':{'namespace':'default','name':'kubernetes','uid':'%s'}}"
                  .formatted(CLUSTER_UID)));
  final List<String> pods = new CopyOnWriteArrayList<>();
  volatile String endpointsOfWeb = "[{'addresses':['10.244.0.5']}]";
  volatile boolean mayListSlices = true;
  String config = cloud.cloudConf();
  String input = "";
  boolean onTerminal;
  volatile boolean secondPageFails;
  final List<String> patches = new CopyOnWriteArrayList<>();
  volatile int patchStatus = 200;
  private HttpServer apiServer;

  @BeforeEach
  void serve() throws IOException {
    cloud.nodeNetwork().admitNodePorts(true);
    cloud.calls().clear();
    apiServer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    apiServer.createContext(
        "/version", call -> answer(call, 200, "{'major':'1','minor':'34','gitVersion':'v1.34.0'}"));
    apiServer.createContext(
        "/apis/authorization.k8s.io", call -> answer(call, 201, "{'status':{'allowed':true}}"));
    apiServer.createContext(
        "/api/v1/nodes", call -> answer(call, 200, "{'metadata':{},'items':%s}".formatted(nodes)));
    apiServer.createContext(
        "/api/v1/services",
        call ->
            answer(
                call,
                call.getRequestURI().toString().contains("continue") ? 410 : 200,
                "{'metadata':{'continue':'%s'},'items':%s}"
                    .formatted(secondPageFails ? "more" : "", services)));
    apiServer.createContext("/api/v1/namespaces/default/services", this::answerForOneService);
    apiServer.createContext(
        "/api/v1/namespaces",
        call -> answer(call, 200, "{'metadata':{},'items':[{'metadata':{'name':'default'}}]}"));
    apiServer.createContext(
        "/api/v1/pods", call -> answer(call, 200, "{'metadata':{},'items':%s}".formatted(pods)));
    apiServer.createContext("/apis/discovery.k8s.io", this::answerForSlices);
    apiServer.start();
  }

  private void answerForSlices(HttpExchange call) throws IOException {
    if (!mayListSlices) {
      answer(call, 403, "{'kind':'Status','apiVersion':'v1','code':403,'message':'forbidden'}");
      return;
    }
    var query = String.valueOf(call.getRequestURI().getQuery());
    var slice =
        "{'metadata':{'namespace':'default','name':'web-1','labels':{'kubernetes.io/service-name':'web'}},'endpoints':%s}"
            .formatted(endpointsOfWeb);
    boolean selected =
        !query.contains("labelSelector") || query.endsWith("kubernetes.io/service-name=web");
    answer(call, 200, "{'metadata':{},'items':[%s]}".formatted(selected ? slice : ""));
  }

  private void answerForOneService(HttpExchange call) throws IOException {
    var name = call.getRequestURI().toString().replaceAll(".*(/|%3D)|&.*", "");
    var service =
        services.stream()
            .filter(one -> one.contains("'" + name + "-uid'"))
            .findFirst()
            .orElseThrow();
    if (call.getRequestMethod().equals("GET")) {
      answer(call, 200, "{'kind':'ServiceList','apiVersion':'v1','items':[%s]}".formatted(service));
      return;
    }
    patches.add(
        call.getRequestURI()
            + " "
            + new String(call.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
    answer(
        call,
        patchStatus,
        patchStatus == 200
            ? service
            : "{'kind':'Status','apiVersion':'v1','code':%d}".formatted(patchStatus));
  }

  @AfterEach
  void stop() {
    apiServer.stop(0);
    cloud.close();
  }

  /** An initialised Node, with its server. */
  occm.sim.Server node(String name) {
    var server = cloud.servers().add(name);
    nodes.add(
        "{'metadata':{'name':'%s'},'spec':{'providerID':'%s','podCIDRs':['10.244.%d.0/24']},'status':{'conditions':[{'type':'Ready','status':'True'}],'addresses':%s}}"
            .formatted(
                name,
                server.providerId(),
                nodes.size(),
                server.addresses().stream()
                    .map("{'type':'InternalIP','address':'%s'}"::formatted)
                    .toList()));
    return server;
  }

  void service(String name, String annotations) {
    services.add(
        "{'metadata':{'namespace':'default','name':'%s','uid':'%1$s-uid','annotations':{%s}},'spec':{'type':'LoadBalancer','ports':[{'port':80,'nodePort':30080}]}}"
            .formatted(name, annotations));
  }

  /** The Service's load balancer, with one member on TCP 80. */
  JsonNode loadBalancer(
      String name, occm.sim.Server member, String poolProtocol, String memberFields) {
    return cloud
        .tenant()
        .post(
            occm.sim.http.Service.LOAD_BALANCER,
            "lbaas/loadbalancers",
            json(
                """
      {'loadbalancer': {'name': 'kube_service_kubernetes_default_%s', 'vip_subnet_id': '%s',
        'tags': ['kube_service_kubernetes_default_%1$s', 'occm_service_%1$s-uid', '%s'],
        'listeners': [{'protocol': 'TCP', 'protocol_port': 80, 'tags': ['kube_service_kubernetes_default_%1$s'],
                    'default_pool': {'name': 'p', 'protocol': '%s',
          'lb_algorithm': 'ROUND_ROBIN', 'members': [{'name': 'a', 'address': '%s', 'protocol_port': 30080%s}]}}]}}"""
                    .formatted(
                        name,
                        cloud.topology().privateSubnetId(),
                        CLUSTER_TAG,
                        poolProtocol,
                        member.address(),
                        memberFields)))
        .path("loadbalancer");
  }

  /** Gives the last Service this entry in its status. */
  void publish(String ingress) {
    services.add(
        services
            .removeLast()
            .replace(
                "'spec':",
                "'status':{'loadBalancer':{'ingress':[{%s}]}},'spec':".formatted(ingress)));
  }

  void configure(String... lines) {
    config += "\n" + String.join("\n", lines) + "\n";
  }

  String file(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text).toString();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  Outcome run(String... command) {
    var words = new ArrayList<>(List.of(command));
    words.addAll(
        1,
        List.of(
            "--cloud-config=" + file("cloud.conf", config),
            "--master=http://127.0.0.1:" + apiServer.getAddress().getPort()));
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
            new PrintStream(out, true, StandardCharsets.UTF_8),
            new PrintStream(err, true, StandardCharsets.UTF_8),
            onTerminal,
            Map.of());
    try {
      int status = new Commands(Map.of(), terminal, new Logging()).run(words);
      return new Outcome(
          status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    } catch (InterruptedException stopped) {
      throw new IllegalStateException(stopped);
    }
  }

  static JsonNode json(String text) {
    return JsonMapper.shared().readTree(text.replace('\'', '"'));
  }

  private static void answer(HttpExchange call, int status, String json) throws IOException {
    var body = json.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    call.getRequestBody().readAllBytes();
    call.sendResponseHeaders(status, body.length);
    try (var stream = call.getResponseBody()) {
      stream.write(body);
    }
  }
}
