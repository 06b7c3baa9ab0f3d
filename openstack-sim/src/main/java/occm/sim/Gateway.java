package occm.sim;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import occm.sim.http.Endpoint;
import occm.sim.http.Request;
import occm.sim.http.Response;
import occm.sim.http.Service;
import occm.sim.model.World;
import occm.sim.rest.ApiError;
import occm.sim.rest.Reply;

/** Stands before the services: logs calls, runs the hooks and acts out faults. */
final class Gateway {
  final Faults faults = new Faults();
  final CallLog calls = new CallLog();
  final List<Consumer<Call>> beforeWrite = new CopyOnWriteArrayList<>();
  final List<Consumer<Call>> afterWrite = new CopyOnWriteArrayList<>();
  private final World world;
  private final Apis apis;

  Gateway(World world, Apis apis) {
    this.world = world;
    this.apis = apis;
  }

  Response handle(Request request) {
    return Endpoint.of(request.uri())
        .map(endpoint -> handle(Call.of(world.get(world::now), endpoint, request)))
        .orElseGet(() -> page(404))
        .delayedBy(world.settings().callLatency());
  }

  private Response handle(Call call) {
    if (call.isWrite()) {
      beforeWrite.forEach(hook -> hook.accept(call));
    }
    return faults.strike(call).map(fault -> suffer(call, fault)).orElseGet(() -> commit(call));
  }

  private Response suffer(Call call, Fault fault) {
    return switch (fault) {
      case Fault.Status status -> turnAway(call, refusal(call.service(), status));
      case Fault.GatewayPage(int status) -> turnAway(call, page(status));
      case Fault.Outage() -> turnAway(call, Response.none(Response.Delivery.DROPPED));
      case Fault.Hang() -> turnAway(call, Response.none(Response.Delivery.HUNG));
      case Fault.Slow(var delay) -> commit(call).delayedBy(delay);
      case Fault.CutOff() -> commit(call).delivered(Response.Delivery.CUT_OFF);
      case Fault.AnswerLost() -> {
        commit(call);
        yield Response.none(Response.Delivery.DROPPED);
      }
      case Fault.GatewayPageAfterCommit(int status) -> {
        commit(call);
        yield page(status);
      }
      case Fault.LateCommit(var after) -> {
        world.run(() -> world.after(after, () -> apis.answer(call.endpoint(), call)));
        yield turnAway(call, Response.none(Response.Delivery.HUNG));
      }
    };
  }

  private Response commit(Call call) {
    var response =
        world.get(
            () -> {
              var answer = apis.encode(call.service(), apis.answer(call.endpoint(), call));
              calls.add(call.answered(answer.status()));
              return answer;
            });
    if (call.isWrite()) {
      afterWrite.forEach(hook -> hook.accept(call.answered(response.status())));
    }
    return response;
  }

  private Response turnAway(Call call, Response response) {
    calls.add(call.answered(response.status()));
    return response;
  }

  private Response refusal(Service service, Fault.Status fault) {
    var body = new ApiError(fault.status(), ApiError.title(fault.status())).reply(service).body();
    var headers =
        fault.retryAfter().isZero()
            ? Map.<String, String>of()
            : Map.of("Retry-After", String.valueOf(fault.retryAfter().toSeconds()));
    return world.get(() -> apis.encode(service, new Reply(fault.status(), body, headers)));
  }

  private static Response page(int status) {
    var html = "<html><body><h1>" + status + " " + ApiError.title(status) + "</h1></body></html>\n";
    return new Response(status, Map.of("Content-Type", "text/html"), html.getBytes(UTF_8));
  }
}
