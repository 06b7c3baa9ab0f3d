package occm.core.kube;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.core.model.Condition;
import occm.core.model.GatedPod;
import occm.core.model.Ingress;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.model.ServicePort;
import occm.core.model.Taint;
import occm.core.net.IpFamily;
import org.junit.jupiter.api.Test;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RecordsTest {
  private static JsonNode parse(String yaml) {
    return JsonMapper.shared()
        .valueToTree(new Load(LoadSettings.builder().build()).loadFromString(yaml));
  }

  @Test
  void aNodeKeepsWhatControllersRead() {
    var node =
        parse(
            """
            apiVersion: v1
            kind: Node
            metadata:
              name: a
              uid: u
              resourceVersion: "3"
              creationTimestamp: "2026-01-01T00:00:00Z"
              labels: {zone: z}
              annotations: {alpha.kubernetes.io/provided-node-ip: ""}
              managedFields: [{manager: someone}]
            spec: {providerID: "openstack:///1", podCIDR: 10.244.0.0/24, taints: [{key: k, effect: NoSchedule}]}
            status:
              nodeInfo: {systemUUID: s}
              images: [{names: [big]}]
              addresses: [{type: InternalIP, address: 10.0.0.1}]
              conditions: [{type: NetworkUnavailable, status: "False", reason: R}, {type: Ready, status: "True"}]
            """);

    assertThat(NodeRecords.from(node))
        .isEqualTo(
            new Node(
                "a",
                "u",
                "3",
                Instant.parse("2026-01-01T00:00:00Z"),
                false,
                false,
                Map.of("zone", "z"),
                Optional.of(""),
                "openstack:///1",
                "s",
                List.of("10.244.0.0/24"),
                List.of(new Taint("k", "", "NoSchedule", "")),
                List.of(new NodeAddress("InternalIP", "10.0.0.1")),
                true,
                Optional.of(new Condition("False", "R", ""))));
  }

  @Test
  void aManifestThatWasNeverAppliedGetsTheServersDefaults() {
    var service =
        parse(
            """
            apiVersion: v1
            kind: Service
            metadata: {name: web}
            spec: {type: LoadBalancer, ports: [{port: 80}]}
            """);

    var record = ServiceRecords.from(service);

    assertThat(record.name()).isEqualTo(new ServiceName("default", "web"));
    assertThat(record.created()).isEqualTo(Instant.MAX);
    assertThat(record.spec())
        .isEqualTo(
            new Service.Spec(
                "LoadBalancer",
                "",
                List.of(new ServicePort("", ServicePort.Protocol.TCP, 80, 0)),
                List.of(IpFamily.IPV4),
                false,
                List.of(),
                "",
                false,
                false,
                0,
                Map.of()));
  }

  @Test
  void aServiceKeepsItsSettingsAndStatus() {
    var service =
        parse(
            """
            apiVersion: v1
            kind: Service
            metadata:
              {name: web, namespace: shop, uid: u, resourceVersion: "3", finalizers: [f], deletionTimestamp: "2026-01-01T00:00:00Z",
               creationTimestamp: "2025-06-01T00:00:00Z",
               annotations: {a: b, kubectl.kubernetes.io/last-applied-configuration: "{}"}}
            spec:
              {type: LoadBalancer, loadBalancerClass: c, ipFamilies: [IPv6, IPv4], ports: [{port: 53, protocol: UDP, nodePort: 30053}],
               loadBalancerSourceRanges: ["fd00::/8"], loadBalancerIP: "fd00::1", sessionAffinity: ClientIP,
               externalTrafficPolicy: Local, healthCheckNodePort: 31000, ipFamilyPolicy: PreferDualStack, selector: {app: web}}
            status:
              loadBalancer: {ingress: [{ip: "fd00::1", ipMode: VIP}]}
              conditions: [{type: other, status: "False"}, {type: loadbalancer.openstack.org/Ready, status: "True", reason: R, message: M}]
            """);

    var spec =
        new Service.Spec(
            "LoadBalancer",
            "c",
            List.of(new ServicePort("", ServicePort.Protocol.UDP, 53, 30053)),
            List.of(IpFamily.IPV6, IpFamily.IPV4),
            true,
            List.of("fd00::/8"),
            "fd00::1",
            true,
            true,
            31000,
            Map.of("app", "web"));
    assertThat(ServiceRecords.from(service))
        .isEqualTo(
            new Service(
                new ServiceName("shop", "web"),
                "u",
                "3",
                Instant.parse("2025-06-01T00:00:00Z"),
                true,
                List.of("f"),
                Map.of("a", "b"),
                "abkubectl.kubernetes.io/last-applied-configuration{}".length(),
                spec,
                List.of(new Ingress("fd00::1", "", "VIP")),
                Optional.of(new Condition("True", "R", "M"))));
  }

  private static Service annotated(String type, Map<String, String> annotations) {
    return ServiceRecords.from(
        JsonMapper.shared()
            .valueToTree(
                Map.of(
                    "metadata",
                    Map.of("name", "web", "annotations", annotations),
                    "spec",
                    Map.of("type", type))));
  }

  @Test
  void aServiceWithoutALoadBalancerKeepsOnlyOurAnnotationsAndTheSizeOfAll() {
    var service =
        annotated(
            "ClusterIP",
            Map.of("a/b", "é".repeat(125_000), "loadbalancer.openstack.org/mode", "paused"));

    assertThat(service.annotations())
        .isEqualTo(Map.of("loadbalancer.openstack.org/mode", "paused"));
    assertThat(service.annotationBytes()).isEqualTo(250_040);
  }

  @Test
  void aLongForeignValueIsNotKeptButAChangeToItsEndShows() {
    var ranges = "10.0.0.0/8,".repeat(100);
    var name = "service.beta.kubernetes.io/load-balancer-source-ranges";
    var before =
        annotated("LoadBalancer", Map.of(name, ranges, "a/b", "x".repeat(250_000) + 1))
            .annotations();
    var after =
        annotated("LoadBalancer", Map.of(name, ranges, "a/b", "x".repeat(250_000) + 2))
            .annotations();

    assertThat(before).containsEntry(name, ranges);
    assertThat(before.get("a/b")).hasSizeBetween(1, 64).isNotEqualTo(after.get("a/b"));
  }

  @Test
  void onlyAPodThatListsTheGateIsKept() {
    var pod =
"""
{"metadata": {"namespace": "shop", "name": "web-1", "uid": "u", "labels": {"app": "web"}},
 "spec": {"readinessGates": [{"conditionType": "%s"}]},
 "status": {"podIPs": [{"ip": "10.244.0.5"}], "conditions": [{"type": "ContainersReady", "status": "True"}]}}""";
    var json = JsonMapper.shared();

    assertThat(OptionalRecords.gatedPod(json.readTree(pod.formatted("example.com/other"))))
        .isEmpty();
    assertThat(OptionalRecords.gatedPod(json.readTree(pod.formatted(GatedPod.GATE))))
        .contains(
            new GatedPod(
                "shop",
                "web-1",
                "u",
                Map.of("app", "web"),
                List.of("10.244.0.5"),
                true,
                false,
                Optional.empty()));
  }
}
