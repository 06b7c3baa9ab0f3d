package occm.octavia.faults.check;

import static java.util.stream.Collectors.toSet;
import static occm.octavia.faults.check.Violation.Rule.CERTIFICATES_MATCH_USE;
import static occm.octavia.faults.check.Violation.require;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import occm.sim.Call;
import occm.sim.Simulator;

/** Checks that no copy of a Secret outlives its use, and that none in use is deleted. */
public record CopyCheck(Simulator cloud) {
  public List<String> copies() {
    return new Item(cloud.snapshot())
        .items("secrets").stream()
            .filter(one -> one.text("name").startsWith("occm_"))
            .map(one -> one.text("secret_ref"))
            .toList();
  }

  /** For one write. */
  public void check(Call call, CloudState before) {
    require(
        !call.is("DELETE", "secrets/*")
            || inUse(before).noneMatch(one -> one.endsWith(call.path())),
        CERTIFICATES_MATCH_USE,
        "%s deleted a certificate that is in use",
        call);
  }

  /** Once the controller has stopped writing. */
  public void checkSettled(CloudState state) {
    var used = inUse(state).collect(toSet());
    require(
        used.equals(Set.copyOf(copies())),
        CERTIFICATES_MATCH_USE,
        "Barbican has %s, and the listeners %s",
        copies(),
        used);
  }

  private static Stream<String> inUse(CloudState state) {
    return state.balancers().stream()
        .flatMap(balancer -> balancer.items("listeners").stream())
        .flatMap(
            one ->
                Stream.concat(
                    one.certificates().stream(),
                    Stream.of(one.text("client_ca_tls_container_ref"))))
        .filter(one -> !one.isEmpty());
  }
}
