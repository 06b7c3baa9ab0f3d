package occm.app.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A manifest is planned as kubectl would send it, or refused if Kubernetes would refuse it. */
class PlanManifestTest extends Shell {
  private static final String SERVICE =
      """
      apiVersion: v1
      kind: Service
      metadata: {name: web, namespace: shop}
      spec:
        type: LoadBalancer
        externalTrafficPolicy: Cluster
        sessionAffinity: None
        ipFamilies: [IPv4]
        loadBalancerSourceRanges: [192.0.2.0/24]
        ports: [{port: 443, protocol: TCP}]
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kind: Service      | kind: service      | kind: Service
          kind: Service      | kind: Service.     | kind: Service
          apiVersion: v1     | apiVersion: V1     | apiVersion: v1
          name: web          | name: Web          | "Web" in metadata.name
          namespace: shop    | namespace: my shop | metadata.namespace
          namespace          | annotation         | unknown field metadata.annotation
          spec:              | Spec:              | unknown field Spec
          SourceRanges       | SourceRange        | unknown field spec.loadBalancerSourceRange
          protocol           | protocl            | unknown field spec.ports.protocl
          type: LoadBalancer | type: Loadbalancer | "Loadbalancer" in spec.type
          Cluster            | local              | one of Cluster, Local
          None               | clientIP           | one of None, ClientIP
          IPv4               | ipv6               | one of IPv4, IPv6
          443                | 44300000           | 44300000 in spec.ports.port
          443                | 443.5              | 443.5 in spec.ports.port
          443                | "443"              | no quotes
          443                | 0443               | no leading zero
          TCP                | tcp                | one of TCP, UDP, SCTP
          port: 443          | name: https        | lacks spec.ports.port
          """)
  void whatKubernetesWouldRefuseIsNamedEvenBesideAGoodService(
      String right, String wrong, String words) {
    var text = SERVICE.replace("web", "good") + "---\n" + SERVICE.replace(right, wrong);

    run("plan", "-f", file("bad.yaml", text)).assertRefused("bad.yaml", words);
  }

  @Test
  void aServiceOfAnotherApiGroupIsPassedOver() {
    node("a");
    var knative = "{apiVersion: serving.knative.dev/v1, kind: Service, spec: {template: {}}}";

    assertThat(plan(SERVICE + "---\n" + knative)).isEqualTo(plan(SERVICE));
  }

  @Test
  void aliasesAndMergeKeysStandForTheirValues() {
    node("a");
    var aliased =
        """
        apiVersion: v1
        kind: Service
        metadata:
          labels: {app: &app web}
          name: *app
        spec:
          type: LoadBalancer
          ports:
            - &dns {name: udp, port: 53, protocol: UDP}
            - <<: *dns
              name: tcp
              protocol: TCP
        """;

    assertThat(plan(aliased).out())
        .contains("Service default/web", "listener UDP 53", "listener TCP 53");
  }

  @Test
  void aBooleanMayBeInCapitals() {
    node("a");
    var field = SERVICE + "  allocateLoadBalancerNodePorts: ";

    assertThat(plan(field + "False")).isEqualTo(plan(field + "false")).isNotEqualTo(plan(SERVICE));
    assertThat(plan(field + "TRUE")).isEqualTo(plan(SERVICE));
  }

  private Outcome plan(String manifest) {
    return run("plan", "-f", file("service.yaml", manifest));
  }
}
