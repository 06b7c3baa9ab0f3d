package occm.sim;

import static occm.sim.http.Service.COMPUTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.stream.Stream;
import occm.sim.http.Response;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FaultsTest extends InProcess {
  private int balancers() {
    return cloud.snapshot().path("loadbalancers").size();
  }

  static Stream<Object[]> faults() {
    return Stream.of(
        new Object[] {new Fault.Status(503), 503, "WHOLE", 0},
        new Object[] {new Fault.GatewayPage(404), 404, "WHOLE", 0},
        new Object[] {new Fault.Outage(), 0, "DROPPED", 0},
        new Object[] {new Fault.Hang(), 0, "HUNG", 0},
        new Object[] {new Fault.Slow(Duration.ofSeconds(1)), 201, "WHOLE", 1},
        new Object[] {new Fault.CutOff(), 201, "CUT_OFF", 1},
        new Object[] {new Fault.AnswerLost(), 0, "DROPPED", 1},
        new Object[] {new Fault.GatewayPageAfterCommit(504), 504, "WHOLE", 1});
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultDecidesWhatIsDoneAndWhatIsSeen(
      Fault fault, int status, Response.Delivery delivery, int created) {
    cloud.faults().once(Call::isWrite, fault);
    var response = createBalancer("");
    assertThat(response.status()).isEqualTo(status);
    assertThat(response.delivery()).isEqualTo(delivery);
    assertThat(balancers()).isEqualTo(created);
    assertThat(cloud.calls().writes()).hasSize(1);
    assertThat(createBalancer("").status()).isEqualTo(201);
  }

  @Test
  void aLateCommitAppearsAfterItsDelay() {
    cloud.faults().once(Call::isWrite, new Fault.LateCommit(Duration.ofSeconds(70)));
    assertThat(createBalancer("").delivery()).isEqualTo(Response.Delivery.HUNG);
    pass(69);
    assertThat(balancers()).isZero();
    pass(1);
    assertThat(balancers()).isOne();
  }

  @Test
  void aRuleHitsOnlyItsCallsUntilItIsLifted() {
    try (var _ =
        cloud
            .faults()
            .always(
                call -> call.is("GET", "servers/*"),
                new Fault.Status(429, Duration.ofSeconds(7)))) {
      var refused = get(COMPUTE, "servers/detail");
      assertThat(refused.headers()).containsEntry("Retry-After", "7");
      assertThat(body(refused).has("overLimit")).isTrue();
      assertThat(get(COMPUTE, "servers").status()).isEqualTo(200);
    }
    assertThat(get(COMPUTE, "servers/detail").status()).isEqualTo(200);
  }

  @Test
  void delaysAddUp() {
    cloud.settings().callLatency(Duration.ofMillis(50));
    cloud.faults().once(_ -> true, new Fault.Slow(Duration.ofSeconds(1)));
    assertThat(get(COMPUTE, "servers").delay()).hasMillis(1050);
  }

  @Test
  void editsByHandMeetNoFaultAndAreNotLogged() {
    cloud.calls().clear();
    cloud.faults().always(_ -> true, new Fault.Outage());
    assertThat(cloud.servers().add("w").address()).isEqualTo("10.0.0.2");
    assertThat(cloud.calls().all()).isEmpty();
  }

  @Test
  void hooksSeeTheCloudOnEitherSideOfAWrite() {
    var seen = new ArrayList<String>();
    cloud.beforeWrite(call -> seen.add(call.status() + " " + balancers()));
    cloud.afterWrite(call -> seen.add(call.status() + " " + balancers()));
    get(COMPUTE, "servers");
    createBalancer("");
    assertThat(seen).containsExactly("0 0", "201 1");
  }

  @Test
  void aHookThatThrowsBeforeAWritePreventsIt() {
    cloud.beforeWrite(
        _ -> {
          throw new IllegalStateException("crash");
        });
    assertThatThrownBy(() -> createBalancer("")).hasMessage("crash");
    assertThat(balancers()).isZero();
  }
}
