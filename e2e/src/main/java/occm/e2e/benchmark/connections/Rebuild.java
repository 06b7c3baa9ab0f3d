package occm.e2e.benchmark.connections;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import occm.e2e.Polling;
import occm.e2e.lab.Caller;
import occm.e2e.lab.Lab;
import occm.e2e.lab.LabService;
import occm.e2e.lab.Reply;

/** When a floating IP left its load balancer, and when that one was gone. */
record Rebuild(Instant moved, Instant deleted) {
  /** Sets {@code recreate} and the other annotations in one edit, and waits for the end. */
  static Rebuild run(Lab lab, LabService service, String... annotations) {
    var old = service.loadBalancerId();
    var address = service.ingress().getFirst().getIp();
    var oldPort = portOf(lab, address);
    service.edit(
        edited -> {
          LabService.annotate(edited, annotations);
          LabService.annotate(edited, "recreate=" + old);
        });
    var moved = when("the floating IP moves", () -> !portOf(lab, address).equals(oldPort));
    var deleted =
        when(
            "the old load balancer is gone",
            () ->
                lab.cloud()
                    .send("load-balancer", "GET", "/v2.0/lbaas/loadbalancers?id=" + old, Map.of())
                    .path("loadbalancers")
                    .isEmpty());
    service.awaitReady();
    return new Rebuild(moved, deleted);
  }

  /** Says what became of a connection that {@link Caller#hold} kept open meanwhile. */
  String describe(Reply held) {
    return "An open connection was last answered %s s after the floating IP was seen to move, and then failed (%s). The old load balancer was gone after %s s."
        .formatted(
            sinceTheMove(held.began().plus(held.took())), held.error(), sinceTheMove(deleted));
  }

  private String sinceTheMove(Instant instant) {
    return String.format(Locale.ROOT, "%.1f", Duration.between(moved, instant).toMillis() / 1000.0);
  }

  private static String portOf(Lab lab, String floatingIp) {
    return lab.cloud()
        .send("network", "GET", "/v2.0/floatingips?floating_ip_address=" + floatingIp, Map.of())
        .at("/floatingips/0/port_id")
        .asString("");
  }

  private static Instant when(String what, Callable<Boolean> condition) {
    Polling.await(what).pollInterval(Duration.ofSeconds(1)).forever().until(condition);
    return Instant.now();
  }
}
