package occm.app.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.core.model.Service;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands select the Services that the controller does. */
class ServiceClassTest extends Shell {
  private static final String KEY = "load-balancer-class=example.com/octavia";
  private static final String ONLY = "load-balancer-class-only=true";

  @BeforeEach
  void threeServices() {
    node("a");
    service("plain", "");
    serviceOfClass("ours", "example.com/octavia");
    serviceOfClass("other", "example.com/other");
  }

  @ParameterizedTest
  @CsvSource({"'', '', plain", KEY + ", '', ours plain", KEY + "," + ONLY + ", ours"})
  void planAndExplainCoverTheSelectedServices(String key, String only, String selected) {
    configure("[LoadBalancer]", key, only);

    assertThat(run("plan", "--controllers=service", "-o", "json").json().path("objects"))
        .map(entry -> entry.path("name").asString().replace("default/", ""))
        .containsExactlyInAnyOrder(selected.split(" "));
    for (var name : List.of("plain", "ours", "other")) {
      if (selected.contains(name)) {
        assertThat(run("explain", name).out()).contains("Still to do");
      } else {
        run("explain", name).assertRefused("loadBalancerClass", "load-balancer-class");
      }
    }
  }

  @Test
  void aServiceThatWouldNoLongerBeServedIsAFindingWithNoStep() {
    services.replaceAll(
        service ->
            service.contains("example.com/octavia")
                ? service
                    .replace(
                        "'annotations'", "'finalizers':['" + Service.FINALIZER + "'],'annotations'")
                    .replace(
                        "'spec'",
                        "'status':{'conditions':[{'type':'"
                            + Service.READY_CONDITION
                            + "'}]},'spec'")
                : service);
    services.removeIf(service -> service.contains("plain"));

    var plan = run("plan", "--controllers=service", "-o", "json");

    assertThat(plan.status()).isEqualTo(2);
    assertThat(plan.json().at("/objects/0/steps")).isEmpty();
    assertThat(plan.json().findValuesAsString("reason"))
        .containsExactly("LoadBalancerClassNotServed");
    run("explain", "ours")
        .assertRefused("left as it is", "load-balancer-class = example.com/octavia");
  }

  @Test
  void aRollbackNamesTheServicesThatUpstreamWouldDropOrTake() {
    configure("[LoadBalancer]", KEY);
    assertThat(run("check", "--rollback").out())
        .contains("default/ours")
        .doesNotContain("default/plain", "default/other");

    configure(ONLY);
    var outcome = run("check", "--rollback");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out())
        .contains("default/ours", "default/plain")
        .doesNotContain("default/other");
  }

  @ParameterizedTest
  @CsvSource({ONLY + ", no Service would be served", "load-balancer-class=a b, a name such as"})
  void keysThatCannotWorkAreRefused(String line, String words) {
    configure("[LoadBalancer]", line);

    assertThat(run("check", "--offline").out()).contains(words);
    run("plan").assertRefused(words);
  }

  private void serviceOfClass(String name, String itsClass) {
    service(name, "");
    services.add(
        services
            .removeLast()
            .replace("'spec':{", "'spec':{'loadBalancerClass':'" + itsClass + "',"));
  }
}
