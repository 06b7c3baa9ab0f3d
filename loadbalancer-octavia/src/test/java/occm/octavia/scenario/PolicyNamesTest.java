package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static org.assertj.core.api.Assertions.assertThat;

import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyNamesTest extends LoadBalancerScenario {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          subnet-ids=private-subnet            | True Ready            | matches the Service
          subnet-ids=storage-subnet            | False PolicyViolation | Set subnet-id to the ID of storage-subnet
          subnet-ids=private                   | False PolicyViolation | a VIP on the subnet
          floating-network-ids=other,public    | True Ready            | matches the Service
          floating-network-ids=other,private   | False PolicyViolation | to the ID of one of other, private
          """)
  void aListMayHaveNames(String line, String expected, String words) {
    cluster.configure("[LoadBalancerPolicy \"all\"]", line);

    create(aService("web"));

    assertThat(condition("web")).isEqualTo(expected);
    assertThat(explanation("web")).contains(words);
  }

  @ParameterizedTest
  @CsvSource({"large, True Ready", "small, False PolicyViolation"})
  void aFlavorMayBeNamed(String allowed, String expected) {
    var flavor = cloud.loadBalancers().addFlavor("large");
    cluster.configure("[LoadBalancerPolicy \"all\"]", "flavor-ids=" + allowed);

    create(aService("web").with("flavor-id", flavor));

    assertThat(condition("web")).isEqualTo(expected);
  }
}
