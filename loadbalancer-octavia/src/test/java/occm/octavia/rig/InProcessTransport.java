package occm.octavia.rig;

import java.io.IOException;
import java.net.http.HttpTimeoutException;
import java.nio.charset.StandardCharsets;
import occm.core.time.ManualTime;
import occm.openstack.transport.Transport;
import occm.sim.Simulator;

/** Hands requests straight to the simulator, and acts out its delays on the manual clock. */
public record InProcessTransport(Simulator cloud, ManualTime time) implements Transport {
  @Override
  public Transport.Response send(Transport.Request request) throws IOException {
    var answer =
        cloud.handle(
            new occm.sim.http.Request(
                request.method(),
                request.uri(),
                request.headers(),
                request.body().getBytes(StandardCharsets.UTF_8)));
    if (answer.delivery() == occm.sim.http.Response.Delivery.HUNG
        || answer.delay().compareTo(request.timeout()) > 0) {
      time.advance(request.timeout());
      throw new HttpTimeoutException("request timed out");
    }
    time.advance(answer.delay());
    if (answer.delivery() != occm.sim.http.Response.Delivery.WHOLE) {
      throw new IOException("the connection was closed");
    }
    return new Transport.Response(
        answer.status(), answer.headers(), new String(answer.body(), StandardCharsets.UTF_8));
  }
}
