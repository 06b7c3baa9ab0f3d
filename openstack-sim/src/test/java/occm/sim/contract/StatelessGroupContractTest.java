package occm.sim.contract;

import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class StatelessGroupContractTest extends Contract {
  @BeforeAll
  void createStatelessPort() {
    assumeTrue(
        get(NETWORK, "extensions/stateful-security-group").status() == 200,
        "needs stateless security groups");
    createNetwork();
    create("stateful", "security_group", "{'name':'$run'}");
    create("stateless", "security_group", "{'name':'$run','stateful':false}");
    create("port", "port", "{'network_id':'$network','security_groups':['$stateless']}");
  }

  @Test
  void aGroupIsStatefulUnlessAsked() {
    assertHas(get(NETWORK, "security-groups/$stateful").expect(200), "{'stateful':true}");
    assertHas(get(NETWORK, "security-groups/$stateless").expect(200), "{'stateful':false}");
  }

  @Test
  void aPortCannotHaveBothKinds() {
    var answer =
        put(NETWORK, "ports/$port", "{'port':{'security_groups':['$stateless','$stateful']}}");

    answer.expectNeutronError(409, "SecurityGroupConflict");
    assertThat(answer.raw()).contains("both stateful and stateless");
  }

  @Test
  void onlyAnUnusedGroupCanChangeItsKind() {
    put(NETWORK, "security-groups/$stateless", "{'security_group':{'stateful':true}}")
        .expectNeutronError(409, "SecurityGroupInUse");
    create("unused", "security_group", "{'name':'$run'}");
    assertHas(
        put(NETWORK, "security-groups/$unused", "{'security_group':{'stateful':false}}")
            .expect(200),
        "{'stateful':false}");
  }
}
