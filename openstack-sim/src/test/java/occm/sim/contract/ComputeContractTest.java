package occm.sim.contract;

import static occm.sim.http.Service.COMPUTE;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComputeContractTest extends Contract {
  @BeforeAll
  void bootServers() {
    createNetwork();
    createRouter();
    var flavor =
        items(get(COMPUTE, "flavors/detail").json(), "flavors").stream()
            .min(Comparator.comparingInt(each -> number(each, "ram")))
            .orElseThrow();
    remember("flavor", flavor);
    values.put("flavorName", text(flavor, "name"));
    values.put(
        "image",
        endpoint("image")
            .map(
                glance ->
                    send("GET", glance + "/v2/images?status=active&sort=size:asc", "")
                        .json()
                        .at("/images/0/id")
                        .asString())
            .orElse("none"));
    boot("first", "{'uuid':'$network','fixed_ip':'192.168.240.10'}");
    boot("second", "{'uuid':'$network'}");
  }

  private void boot(String name, String nic) {
    var fields =
        "'name':'$run-"
            + name
            + "','flavorRef':'$flavor','imageRef':'$image','metadata':{'hostname':'h'},'accessIPv4':'192.0.2.1','networks':["
            + nic
            + "]";
    remember(name, post(COMPUTE, "servers", "{'server':{" + fields + "}}").expect(202));
    afterwards(() -> remove(name));
    awaitStatus(name, "ACTIVE");
  }

  private void remove(String name) {
    delete(COMPUTE, "servers/$" + name);
    await("the server is gone", () -> get(COMPUTE, "servers/$" + name).status() == 404);
  }

  private void awaitStatus(String name, String status) {
    await(
        status, () -> text(get(COMPUTE, "servers/$" + name).expect(200), "status").equals(status));
  }

  @Test
  void aServerShowsWhatANodeIsMadeFrom() {
    var server = get(COMPUTE, "servers/$first").expect(200);
    assertHas(
        server,
        "{'name':'$run-first','tenant_id':'$project','metadata':{'hostname':'h'},'accessIPv4':'192.0.2.1','accessIPv6':''}");
    assertThat(text(server, "hostId")).matches("\\p{XDigit}{56}");
    assertThat(text(server, "OS-EXT-AZ:availability_zone")).isNotEmpty();
    assertHas(
        server.path("addresses").path(fill("$run")).path(0),
        "{'version':4,'addr':'192.168.240.10','OS-EXT-IPS:type':'fixed'}");
    assertHas(
        get(NETWORK, "ports?device_id=$first").expect(200).path(0),
        "{'fixed_ips':[{'subnet_id':'$subnet','ip_address':'192.168.240.10'}]}");
  }

  @Test
  void theFlavorIsAnIdUntilMicroversion47EmbedsIt() {
    assertThat(get(COMPUTE, "servers/$first").expect(200).path("flavor").propertyNames())
        .containsExactlyInAnyOrder("id", "links");
    var answer = get(COMPUTE, "servers/$first", "OpenStack-API-Version", "compute 2.47");
    assertThat(answer.header("OpenStack-API-Version")).isEqualTo("compute 2.47");
    assertHas(answer.expect(200).path("flavor"), "{'original_name':'$flavorName'}");
    assertThat(answer.expect(200).path("flavor").has("id")).isFalse();
    assertHas(get(COMPUTE, "flavors/$flavor").expect(200), "{'name':'$flavorName'}");
    get(COMPUTE, "servers/$first", "X-OpenStack-Nova-API-Version", "2.999").expect(406);
  }

  @Test
  void theVersionDocumentGivesTheMicroversions() {
    var version = send("GET", url(COMPUTE, "").replaceAll("/v2.1/.*", "/v2.1/"), "").expect(200);
    assertHas(version, "{'id':'v2.1','status':'CURRENT','min_version':'2.1'}");
    assertThat(text(version, "version")).matches("2\\.\\d+");
  }

  @ParameterizedTest
  @CsvSource({
    "$run, 2",
    "%5E$run-first%24, 1",
    "%5E$run-firs%24, 0",
    "$run-f.rst, 1",
    "$run-f%5C.rst, 0",
    "$run-FIRST, 1",
    "%5E$run-(first%7Csecond)%24, 0",
    "$run&no_such_filter=1, 2",
    "$run&uuid=$first, 2"
  })
  void theNameFilterIsARegularExpressionWithoutCaseOrAlternatives(String name, int found) {
    assertThat(get(COMPUTE, "servers/detail?name=" + name).expect(200)).hasSize(found);
  }

  @Test
  void aMalformedNamePatternIsRefused() {
    get(COMPUTE, "servers/detail?name=%5B").expect(400);
  }

  @Test
  void pagesRunNewestFirstAndKeepTheFilter() {
    var one = get(COMPUTE, "servers/detail?name=$run&limit=1");
    var two = send("GET", one.nextPage(), "");
    var three = send("GET", two.nextPage(), "");
    assertThat(column(one.expect(200), "id")).containsExactly(fill("$second"));
    assertThat(column(two.expect(200), "id")).containsExactly(fill("$first"));
    assertThat(three.expect(200)).isEmpty();
    assertThat(three.nextPage()).isEmpty();
    get(COMPUTE, "servers/detail?marker=$absent").expect(400);
  }

  @Test
  void aStoppedServerIsShutOff() {
    post(COMPUTE, "servers/$second/action", "{'os-stop':null}").expect(202);
    awaitStatus("second", "SHUTOFF");
    post(COMPUTE, "servers/$second/action", "{'os-stop':null}").expect(409);
    post(COMPUTE, "servers/$second/action", "{'os-start':null}").expect(202);
    awaitStatus("second", "ACTIVE");
  }

  @Test
  void aDeletedServerLeavesOnlyThePortThatItWasGiven() {
    create("own", "port", "{'network_id':'$network'}");
    var ip = create("ip", "floatingip", "{'floating_network_id':'$external','port_id':'$own'}");
    boot("third", "{'port':'$own'},{'uuid':'$network'}");
    var addresses = get(COMPUTE, "servers/$third").expect(200).path("addresses").path(fill("$run"));
    var ports = column(get(NETWORK, "ports?device_id=$third").expect(200), "id");
    remove("third");

    assertThat(column(addresses, "OS-EXT-IPS:type")).containsExactly("fixed", "fixed", "floating");
    assertThat(column(addresses, "addr")).contains(text(ip, "floating_ip_address"));
    assertThat(ports).hasSize(2);
    assertThat(column(get(NETWORK, "ports?id=" + String.join("&id=", ports)).expect(200), "id"))
        .containsExactly(fill("$own"));
    assertHas(get(NETWORK, "ports/$own").expect(200), "{'device_id':''}");
  }

  @Test
  void onlyASoftDeletedServerCanBeRestored() {
    post(COMPUTE, "servers/$first/action", "{'restore':null}").expect(409);
  }
}
