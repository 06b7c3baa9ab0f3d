package occm.openstack.session;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;
import occm.openstack.transport.Transport.Response;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LongListsTest {
  record Thing(String id) {}

  private static final Call LIST = Call.get("thing_list", "things");
  private static final int ENDLESS = Integer.MAX_VALUE;

  @RegisterExtension final Rig rig = new Rig();
  private final ScriptedCloud cloud = new ScriptedCloud();

  /** Every page has a new marker, and the items start again after {@code distinctPages}. */
  private ServiceApi serving(int pages, int pageSize, int distinctPages) {
    cloud.otherwise =
        request -> {
          var query = String.valueOf(request.uri().getQuery());
          int page = query.contains("marker=") ? Integer.parseInt(query.split("marker=", 2)[1]) : 0;
          var items =
              IntStream.range(0, pageSize)
                  .mapToObj(i -> "{\"id\":\"" + (page % distinctPages * pageSize + i) + "\"}")
                  .collect(joining(","));
          var link = page + 1 < pages ? ",\"next\":\"?marker=" + (page + 1) + "\"" : "";
          return new Response(200, Map.of(), "{\"things\":[" + items + "]" + link + "}");
        };
    return rig.open(ScriptedCloud.CONF, cloud).session().api(ServiceType.NETWORK);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0    | 1    | 10   | lead to no end
          5    | 1    | 10   | lead to no end
          5    | 3    | 28   | lead to no end
          1    | 9999 | 1000 | limit of 1,000 pages
          1000 | 9999 | 51   | limit of 50,000 items
          """)
  void anEndlessListIsRefused(int pageSize, int distinctPages, int calls, String words) {
    var neutron = serving(ENDLESS, pageSize, distinctPages);
    assertThatThrownBy(() -> neutron.list(LIST, "things", Thing.class))
        .isInstanceOf(OpenStackException.class)
        .hasMessageContaining(words);
    assertThat(cloud.calls).hasSize(calls);
  }

  @Test
  void aListAtBothLimitsIsWhole() {
    assertThat(serving(1000, 50, ENDLESS).list(LIST, "things", Thing.class).size())
        .isEqualTo(50_000);
  }

  @Test
  void itemsThatAreNotWantedNeitherCountNorMakeAPageEmpty() {
    var last = new Thing("59999");
    assertThat(serving(60, 1000, ENDLESS).list(LIST, "things", Thing.class, last::equals))
        .containsExactly(last);
  }

  @Test
  void longListsAreFinishedOneAtATimeEvenAfterARefusal() {
    var neutron = serving(ENDLESS, 1000, ENDLESS);
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (var name : List.of("a", "b", "c")) {
        var _ = threads.submit(() -> neutron.list(LIST.where("name", name), "things", Thing.class));
      }
    }

    var laterPages =
        cloud.calls.stream()
            .map(call -> call.uri().getQuery())
            .filter(query -> !query.matches("name=.(&marker=[12])?"))
            .map(query -> query.substring("name=".length(), "name=a".length()))
            .collect(joining());
    assertThat(laterPages).matches("((.)\\2{47}){3}");
  }
}
