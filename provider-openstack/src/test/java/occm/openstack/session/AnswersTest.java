package occm.openstack.session;

import static occm.openstack.session.ScriptedCloud.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.OpenStackException.Outcome;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnswersTest {
  record Part(String id, List<String> tags) {}

  record Thing(
      String id,
      int portCount,
      boolean up,
      List<String> tags,
      Map<String, String> labels,
      Part part,
      Optional<Part> spare,
      Optional<String> note) {}

  record Edit(String newName, String description, Map<String, Object> extra) {}

  private static final String ID = "11111111-1111-4111-8111-111111111111";
  private static final String OTHER = "22222222-2222-4222-8222-222222222222";
  private static final Call LIST = Call.get("thing_list", "things");

  @RegisterExtension final Rig rig = new Rig();
  private final ScriptedCloud cloud = new ScriptedCloud();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          true  | COMPUTE       | {'itemNotFound':{'code':404,'message':'Instance ID could not be found.'}}
          false | COMPUTE       | {'itemNotFound':{'code':404,'message':'The resource could not be found.'}}
          false | COMPUTE       | {'message':'The resource could not be found.<br /><br />','code':'404 Not Found','title':'Not Found'}
          false | COMPUTE       | {'NeutronError':{'type':'PortNotFound','message':'Port ID could not be found.'}}
          false | COMPUTE       | {'error':{'code':404,'message':'no Route matched for ID'}}
          false | COMPUTE       | <html><title>404 Not Found</title>ID not found</html>
          false | COMPUTE       | ``
          true  | NETWORK       | {'NeutronError':{'type':'PortNotFound','message':'Port ID could not be found.','detail':''}}
          false | NETWORK       | {'NeutronError':{'type':'PortNotFound','message':'Port OTHER could not be found.','detail':''}}
          false | NETWORK       | {'NeutronError':{'type':'HTTPNotFound','message':'The resource could not be found.','detail':''}}
          true  | LOAD_BALANCER | {'faultcode':'Client','faultstring':'Load Balancer ID not found.','debuginfo':null}
          true  | LOAD_BALANCER | {'code':404,'title':'Bad Request','description':'Pool ID not found.'}
          false | LOAD_BALANCER | {'faultcode':'Client','faultstring':'Load Balancer v2.0 not found.','debuginfo':null}
          false | LOAD_BALANCER | {'code':404,'title':'Not Found','description':''}
          true  | KEY_MANAGER   | {'code':404,'title':'Not Found','description':'Secrets container not found.'}
          false | KEY_MANAGER   | {'code':404,'title':'Not Found','description':''}
          """)
  void onlyTheServicesOwn404ForTheRequestedResourceMeansGone(
      boolean gone, ServiceType type, String body) {
    cloud.otherwise = answer(404, json(body).replace("OTHER", OTHER).replace("ID", ID));
    assertFails(
        () -> api(type).send(Call.get("thing_get", "things", ID)),
        gone ? Outcome.GONE : Outcome.REFUSED);
  }

  @Test
  void anErrorHasTheServicesWordsAndRequestIdOnOneLine() {
    cloud.then(
        answer(
            409,
            json("{'NeutronError':{'type':'OverQuota','message':'Too\\nmany\\u001b ports.'}}"),
            "x-openstack-request-id",
            "req-1"));
    assertThatThrownBy(() -> api(ServiceType.NETWORK).send(Call.post("port_create", "ports")))
        .hasMessage(
            "Neutron answered 409 to POST https://neutron.test/v2.0/ports (req-1): Too many ports. Raise the project's quota, or free some of it.")
        .isInstanceOfSatisfying(
            OpenStackException.class,
            failure -> assertThat(failure.faultType()).isEqualTo("OverQuota"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'new':{'a':[1]}}",
        "{'id':null,'port_count':null,'up':null,'tags':null,'labels':{'a':null},'part':null,'spare':null,'note':null}"
      })
  void whatIsMissingOrNullIsEmpty(String thing) {
    cloud.then(answer(200, json("{'thing':" + thing + "}")));
    assertThat(api(ServiceType.NETWORK).send(LIST, "thing", Thing.class))
        .isEqualTo(
            new Thing(
                "",
                0,
                false,
                List.of(),
                Map.of(),
                new Part("", List.of()),
                Optional.empty(),
                Optional.empty()));
  }

  @Test
  void recordsAreSentWithoutTheirNullsAndMapsWithThem() {
    api(ServiceType.NETWORK)
        .send(
            Call.put("thing_update", "things", ID)
                .sending("thing", new Edit("a", null, Collections.singletonMap("portId", null))));
    assertThat(cloud.calls.getFirst().body())
        .isEqualTo(json("{'thing':{'new_name':'a','extra':{'portId':null}}}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{}",
        "[]",
        "<html>Maintenance</html>",
        "{'things':null}",
        "{'things':{}}",
        "{'things':[null]}",
        "{'things':[{'id':'a'}",
        "{'things':[]",
        "{'things':[]}{}",
        "{'things':[],'things_links':{'next':'?marker=a'}}",
        "{'things':[],'things_links':[{'rel':'next'}]}",
        "{'things':[],'things_links':[{'rel':'next','href':'?marker=again'}]}",
        "{'things':[],'next':'?marker=%zz'}"
      })
  void aListThatIsNotWholeIsNeverAnEmptyOne(String body) {
    cloud.otherwise = answer(200, json(body));
    assertFails(() -> api(ServiceType.NETWORK).list(LIST, "things", Part.class), Outcome.UNKNOWN);
  }

  @Test
  void pagingKeepsOurHostAndOurFilters() {
    cloud.then(
        answer(
            200,
            json(
                "{'things_links':[{'rel':'previous','href':'?marker=x'},{'rel':'next','href':'http://10.0.0.1:9876/v2/things?limit=1&marker=a'}],'things':[{'id':'a'}]}")),
        answer(
            200,
            json(
                "{'things':[],'things_links':[{'rel':'next','href':'/things?name=a&marker=a%2Bb'}]}")),
        answer(200, json("{'things':[{'id':'b'}],'things_links':[]}")));
    assertThat(
            api(ServiceType.LOAD_BALANCER)
                .list(LIST.where("name", "a&b").where("limit", "9"), "things", Part.class))
        .extracting(Part::id)
        .containsExactly("a", "b");
    assertThat(cloud.calls)
        .extracting(call -> call.uri().toString().replace("https://octavia.test/v2.0/things?", ""))
        .containsExactly(
            "name=a%26b&limit=9", "name=a%26b&limit=1&marker=a", "name=a%26b&limit=9&marker=a%2Bb");
  }

  @Test
  void aLaterPageThatIsNotFoundFailsTheListAndIsNotGone() {
    cloud.then(
        answer(200, json("{'things':[{'id':'a'}],'next':'?offset=1'}")),
        answer(404, json("{'itemNotFound':{'message':'No marker.'}}")));
    assertFails(
        () ->
            api(ServiceType.COMPUTE)
                .list(Call.get("thing_list", "owners", ID, "things"), "things", Part.class),
        Outcome.REFUSED);
  }

  @Test
  void aGatewaysPageIsNotASuccessfulDelete() {
    cloud.then(answer(200, "<html>Please sign in</html>"));
    assertFails(
        () -> api(ServiceType.NETWORK).remove(Call.delete("thing_delete", "things", ID)),
        Outcome.UNKNOWN);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ".", "..", "a/../b"})
  void anIdCannotChangeThePath(String id) {
    assertFails(
        () -> api(ServiceType.NETWORK).remove(Call.delete("thing_delete", "things", id)),
        Outcome.REFUSED);
    assertThat(cloud.calls).isEmpty();
  }

  private static void assertFails(Runnable call, Outcome outcome) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(
            OpenStackException.class, failure -> assertThat(failure.outcome()).isEqualTo(outcome));
  }

  private static String json(String singleQuoted) {
    return singleQuoted.replace('\'', '"');
  }

  private ServiceApi api(ServiceType type) {
    return rig.open(ScriptedCloud.CONF, cloud).session().api(type);
  }
}
