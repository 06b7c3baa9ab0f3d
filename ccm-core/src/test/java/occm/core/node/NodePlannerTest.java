package occm.core.node;

import static occm.core.rig.NodeDraft.aNewNode;
import static occm.core.rig.NodeDraft.aNode;
import static occm.core.rig.NodeDraft.addressList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import occm.core.problem.ProblemException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodePlannerTest {
  private static final String SERVER = "I=10.0.0.5 I=fd00::5 I=192.168.1.9 E=203.0.113.7";
  private static final String ZONE = "topology.kubernetes.io/zone";
  private static final String BETA_ZONE = "failure-domain.beta.kubernetes.io/zone";

  private static Instance instance(String addresses) {
    return new Instance(
        "cloud:///id",
        "",
        "z1",
        "",
        Map.of("own/a", "cloud", "own/b", "cloud", "own/c", ""),
        addressList(addresses));
  }

  @Test
  void addressesAreWrittenBeforeTheTaintGoes() {
    var node = aNewNode("n").labels(Map.of(ZONE, "old", "own/a", "mine")).build();
    assertThat(NodePlanner.initialise(node, instance("I=10.0.0.5")))
        .containsExactly(
            new NodeStep.SetAddresses(addressList("I=10.0.0.5")),
            new NodeStep.Initialise(
                "cloud:///id", Map.of(ZONE, "z1", BETA_ZONE, "z1", "own/b", "cloud")));
  }

  @Test
  void anExistingProviderIdAndTheAddressesOfANodeWhoseServerHasNoneAreKept() {
    var node = aNewNode("n").providerId("cloud://r1/id").addresses("I=10.0.0.5").build();
    assertThat(NodePlanner.initialise(node, instance("")))
        .singleElement()
        .isInstanceOfSatisfying(
            NodeStep.Initialise.class,
            step -> assertThat(step.providerId()).isEqualTo("cloud://r1/id"));
    assertThat(NodePlanner.refreshAddresses(node, List.of())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      192.168.1.9       | I=192.168.1.9 E=203.0.113.7 H=n
      203.0.113.7       | E=203.0.113.7 I=10.0.0.5 I=fd00::5 I=192.168.1.9 H=n
      fd00::5,10.0.0.5  | I=fd00::5 I=10.0.0.5 E=203.0.113.7 H=n
      FD00:0:0::0005    | I=fd00::5 E=203.0.113.7 H=n
                        | I=10.0.0.5 I=fd00::5 I=192.168.1.9 E=203.0.113.7 H=n
      """)
  void theNodeIpComesFirstAndDisplacesOthersOfItsType(String nodeIp, String expected) {
    var node = aNode("n").nodeIp(nodeIp).addresses("H=n");
    assertThat(NodePlanner.refreshAddresses(node.build(), addressList(SERVER)))
        .containsExactly(new NodeStep.SetAddresses(addressList(expected)));
    assertThat(NodePlanner.refreshAddresses(node.addresses(expected).build(), addressList(SERVER)))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "10.0.0.6",
        "host",
        "10.0.0.5,192.168.1.9",
        "10.0.0.5,",
        "10.0.0.5,fd00::6",
        "10.0.0.5/32"
      })
  void aNodeIpThatIsMalformedOrNotTheServersLeavesTheNodeAlone(String nodeIp) {
    assertThatThrownBy(
            () -> NodePlanner.initialise(aNewNode("n").nodeIp(nodeIp).build(), instance(SERVER)))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("--node-ip");
  }

  @Test
  void theServersHostnameReplacesTheNodes() {
    assertThat(
            NodePlanner.refreshAddresses(
                aNode("n").addresses("H=n").build(), addressList("H=cloud")))
        .containsExactly(new NodeStep.SetAddresses(addressList("H=cloud")));
  }

  @Test
  void aReorderingAcrossTypesIsAChange() {
    var node = aNode("n").addresses("E=203.0.113.7 I=10.0.0.5").build();
    assertThat(NodePlanner.refreshAddresses(node, addressList("I=10.0.0.5 E=203.0.113.7")))
        .hasSize(1);
  }

  @Test
  void aBetaLabelIsCopiedOntoItsStableTwinAndNeverBack() {
    assertThat(
            NodePlanner.mirrorLabels(aNode("n").labels(Map.of(BETA_ZONE, "a", ZONE, "b")).build()))
        .containsExactly(new NodeStep.SetLabels(Map.of(ZONE, "a")));
    assertThat(NodePlanner.mirrorLabels(aNode("n").labels(Map.of(ZONE, "b")).build())).isEmpty();
  }

  @Test
  void followedLabelsTakeEachValueThatTheCloudHasButNeverTheRegion() {
    var node =
        aNode("n")
            .labels(
                Map.of(
                    ZONE,
                    "old",
                    "own/a",
                    "old",
                    "own/b",
                    "cloud",
                    "own/c",
                    "old",
                    "node.kubernetes.io/instance-type",
                    "old"));
    var moved = new Instance("", "", "z1", "r2", instance("").labels(), List.of());
    var changed = Map.of(ZONE, "z1", BETA_ZONE, "z1", "own/a", "cloud");

    assertThat(NodePlanner.followLabels(node.build(), moved))
        .containsExactly(new NodeStep.SetLabels(changed));
    assertThat(NodePlanner.followLabels(node.labels(changed).build(), moved)).isEmpty();
  }
}
