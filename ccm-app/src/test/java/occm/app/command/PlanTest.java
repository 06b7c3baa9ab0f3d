package occm.app.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import occm.octavia.model.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanTest extends Shell {
  private static final String MANIFEST =
      """
      kind: ConfigMap
      ---
      apiVersion: v1
      kind: Service
      metadata:
        name: shop
        annotations: {%s}
      spec:
        type: LoadBalancer
        ports: [{port: 443}]
      ---
      """;

  @Test
  void aProblemThatIsBothAnErrorAndAWarningIsPrintedOnce() {
    service("web", "");

    assertThat(run("plan").out()).containsOnlyOnce("The cluster has no Node.");
  }

  @Test
  void aClusterThatMatchesHasNoChanges() {
    node("a");

    assertThat(run("plan")).isEqualTo(new Outcome(0, "No changes.\n", ""));
    assertThat(run("plan", "-o", "json").json()).isEqualTo(json("{'objects': []}"));
  }

  @Test
  void nodesRoutesAndServicesArePlannedAndTheJsonIsStable() {
    var server = node("a");
    nodes.add(
        "{'metadata':{'name':'gone'},'spec':{'providerID':'openstack:///00000000-0000-0000-0000-000000000000'}}");
    service("web", "'loadbalancer.openstack.org/connection-limit':'many'");
    configure(
        "[Route]", "router-id=" + cloud.topology().routerId(), "[Node]", "delete-when-gone=false");

    var outcome = run("plan", "--cluster-cidr=10.244.0.0/16", "-o", "json");

    assertThat(outcome.status()).isEqualTo(2);
    var error = outcome.json().at("/objects/2/errors/0");
    assertThat(error.propertyNames()).containsExactly("reason", "cause", "fix");
    assertThat(error.path("cause").asString()).contains("connection-limit", "many");
    assertThat(outcome.json())
        .isEqualTo(
            json(
                """
        {'objects': [
          {'kind': 'Node', 'name': 'gone', 'errors': [], 'warnings': [], 'incomplete': '', 'steps': [
            {'action': 'update', 'resource': 'node', 'description': 'add the shutdown taint', 'impact': 'none', 'held': false},
                    {'action': 'delete', 'resource': 'node', 'description': 'delete the Node, whose server has gone', 'impact': 'interrupts_traffic', 'held': true}]},
          {'kind': 'Router', 'name': '%s', 'errors': [], 'warnings': [], 'incomplete': '', 'steps': [
            {'action': 'create', 'resource': 'route', 'description': 'add the route to 10.244.0.0/24 via %s', 'impact': 'none', 'held': false},
            {'action': 'create', 'resource': 'address_pair', 'description': 'add the address pair 10.244.0.0/24 to the port of %2$s', 'impact': 'none', 'held': false}]},
          {'kind': 'Service', 'name': 'default/web', 'errors': [%s], 'warnings': [], 'incomplete': '', 'steps': []}]}"""
                    .formatted(cloud.topology().routerId(), server.address(), error)));
    assertThat(cloud.calls().writes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      loadbalancer.openstack.org/connection-limit: "5"   | 0 | add security group rules tcp/<new> from 10.0.0.0/20
      loadbalancer.openstack.org/connection-limit: lots  | 2 | connection-limit is "lots"
      loadbalancer.openstack.org/conection-limit: "5"    | 2 | Did you mean loadbalancer.openstack.org/connection-limit?
      loadbalancer.openstack.org/subnet-id: "0000"       | 2 | subnet-id
      """)
  void aManifestHasFindingsOnlyIfSomethingIsWrongWithIt(
      String annotation, int status, String words) {
    node("a");
    configure("[LoadBalancer]", "manage-security-groups=true");

    var outcome =
        run("plan", "-n", "sales", "-f", file("shop.yaml", MANIFEST.formatted(annotation)));

    assertThat(outcome.out()).startsWith("Service sales/shop\n").contains(words);
    assertThat(outcome.status()).isEqualTo(status);
  }

  @Test
  void aManifestOverAServiceKeepsItsNodePortInAnySpelling() {
    node("a");
    service("shop", "");
    configure("[LoadBalancer]", "manage-security-groups=true");
    var yaml = MANIFEST.formatted("").replace("443", "80");
    var list =
        json(
            "{'kind':'List','items':[{'apiVersion':'v1','kind':'Service','metadata':{'name':'shop'},'spec':{'type':'LoadBalancer','ports':[{'port':80}]}}]}");

    var expected = run("plan").out();

    assertThat(expected).contains("listener TCP 80 with 1 member", "tcp/30080");
    assertThat(
            Stream.of(yaml, "\uFEFF" + yaml.replace("\n", "\r\n"), list.toPrettyString())
                .map(text -> run("plan", "-f", file("shop", text)).out()))
        .containsOnly(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {kind: [Service                                                                    | not valid YAML
      kind: Secret                                                                       | holds no Service
      just some words                                                                    | holds no Service
      {apiVersion: v1, kind: Service}                                                    | without a name
      {apiVersion: v1, kind: Service, metadata: {name: a, annotations: {internal: true}}} | in quotes
      {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {selector: [app, shop]}} | wrong type
      """)
  void anUnreadableManifestIsRefusedInOneLine(String text, String words) {
    run("plan", "-f", file("bad.yaml", text)).assertRefused("bad.yaml", words);
  }

  @Test
  void aNewIpModeIsAStep() {
    var root = loadBalancer("web", node("a"), "PROXY", "");
    configure("[LoadBalancer]", "internal-lb=true");
    service("web", "'loadbalancer.openstack.org/proxy-protocol':'true'");
    publish("'ip':'%s','ipMode':'VIP'".formatted(root.path("vip_address").asString()));

    assertThat(run("plan").out()).contains("~ set ipMode to Proxy");

    services.add(services.removeLast().replace("'VIP'", "'Proxy'"));
    assertThat(run("plan").out()).doesNotContain("ipMode");
  }

  @Test
  void aRebuildThatDeletesFirstSaysWhy() {
    var root = loadBalancer("web", node("a"), "TCP", "");
    configure("[LoadBalancer]", "internal-lb=true");
    service(
        "web", "'loadbalancer.openstack.org/recreate':'%s'".formatted(root.path("id").asString()));
    publish("'ip':'%s'".formatted(root.path("vip_address").asString()));

    assertThat(run("plan").out())
        .containsPattern(
            "- delete load balancer .*, before the new one is built, since a VIP is the address +\\[interrupts traffic]");
  }
}
