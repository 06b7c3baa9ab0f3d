package occm.sim.contract;

import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloatingIpFilterContractTest extends Contract {
  @BeforeAll
  void createFloatingIps() {
    createNetwork();
    createRouter();
    create("port", "port", "{'network_id':'$network'}");
    var first =
        create(
            "a",
            "floatingip",
            "{'floating_network_id':'$external','port_id':'$port','description':'$run a, of b'}");
    var second =
        create("b", "floatingip", "{'floating_network_id':'$external','description':'$run'}");
    values.put("first", text(first, "floating_ip_address"));
    values.put("second", text(second, "floating_ip_address"));
    put(NETWORK, "floatingips/$a/tags", "{'tags':['$run','$run-a']}").expect(200);
    put(NETWORK, "floatingips/$b/tags", "{'tags':['$run']}").expect(200);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          port_id=$port                                          | $a
          port_id=$port&port_id=$absent                          | $a
          router_id=$router                                      | $a
          floating_ip_address=$second                            | $b
          floating_ip_address=$first&floating_ip_address=$second | $a $b
          description=$run                                       | $b
          description=$run+a%2C+of+b&description=$run            | $a $b
          tags=$run&project_id=$project                          | $a $b
          tags=$run,$run-a                                       | $a
          tags-any=$run-a,nothing                                | $a
          tags=$run&not-tags=$run-a                              | $b
          tags=$run&floating_network_id=$external                | $a $b
          """)
  void filtersChooseFloatingIps(String filter, String ids) {
    assertThat(column(get(NETWORK, "floatingips?" + filter).expect(200), "id"))
        .containsExactlyInAnyOrder(fill(ids).split(" "));
  }

  @Test
  void anEmptyPortDoesNotFindTheDetachedOnes() {
    assertThat(get(NETWORK, "floatingips?tags=$run&port_id=").expect(200)).isEmpty();
  }

  @Test
  void fieldsNarrowTheList() {
    assertThat(get(NETWORK, "floatingips?port_id=$port&fields=id&fields=port_id").expect(200))
        .containsExactly(json("{'id':'$a','port_id':'$port'}"));
  }
}
