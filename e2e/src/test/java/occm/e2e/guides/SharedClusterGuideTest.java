package occm.e2e.guides;

import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

class SharedClusterGuideTest {
  /** No kubelet or endpoint controller runs, so the test writes the slice. */
  private static final String SLICE =
      """
      {apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4,
       metadata: {name: hooks-1, labels: {kubernetes.io/service-name: hooks}},
       ports: [{name: http, port: 8080}],
       endpoints: [{addresses: [10.244.0.5], nodeName: first, targetRef: {kind: Pod, name: one}},
                   {addresses: [10.244.0.6], nodeName: first, targetRef: {kind: Pod, name: two}, conditions: {%s}}]}
      """;

  @GuideTest(value = "shared-cluster.md", ownCluster = true)
  void aTeamSharesOneLoadBalancerAndAnotherNeedsAnInvitationAndThePolicy(Guide team) {
    team.cloud().nodeNetwork().route("10.244.0.0/24", team.cluster().node());
    apply(team, SLICE.formatted(""));
    team.apply();
    var address = team.awaitReady("site");
    assertThat(team.awaitReady("hooks")).isEqualTo(address);
    assertThat(team.cloud().targets(address, 8443)).containsExactly("10.244.0.5", "10.244.0.6");

    apply(team, SLICE.formatted("ready: false, serving: true, terminating: true"));
    await("the drain")
        .until(() -> team.cloud().targets(address, 8443), List.of("10.244.0.5")::equals);
    assertThat(team.loadBalancer("hooks").findValuesAsString("address")).contains("10.244.0.6");

    var blog = Guide.in("blog", team.page(), team.cluster());
    apply(
        blog,
        "{apiVersion: v1, kind: Service, metadata: {name: site, annotations: {loadbalancer.openstack.org/group: %s/edge}}, spec: {type: LoadBalancer, ports: [{port: 81}]}}"
            .formatted(team.namespace()));
    blog.awaitReason("site", "LoadBalancerNotInvited");
    team.run("kubectl annotate");
    blog.awaitReason("site", "PolicyViolation");
    blog.shell("kubectl label namespace blog tier=platform");
    assertThat(blog.awaitReady("site")).isEqualTo(address);
  }

  private static void apply(Guide guide, String manifest) {
    guide.folder().write("more.yaml", "---\n" + manifest);
    guide.shell("kubectl apply -f more.yaml");
  }
}
