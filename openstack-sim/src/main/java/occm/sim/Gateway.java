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
import occm.sim.model.CloudContext;
import occm.sim.rest.ApiError;
import occm.sim.rest.Reply;

/**
 * Every request passes through here, to be logged, run the write hooks and have faults injected.
 */
final class Gateway {
  final Faults faults = new Faults();
  final CallLog calls = new CallLog();
  final List<Consumer<Call>> beforeWrite = new CopyOnWriteArrayList<>();
  final List<Consumer<Call>> afterWrite = new CopyOnWriteArrayList<>();
  private final CloudContext context;
  private final Apis apis;

  Gateway(CloudContext context, Apis apis) {
    this.context = context;
    this.apis = apis;
  }

  Response handle(Request request) {
    return Endpoint.of(request.uri())
        .map(endpoint -> handle(Call.of(context.get(context::now), endpoint, request)))
        .orElseGet(() -> page(404))
        .delayedBy(context.settings().callLatency());
  }

  private Response handle(Call call) {
    if (call.isWrite()) {
      beforeWrite.forEach(hook -> hook.accept(call));
    }
    return faults.match(call).map(fault -> applyFault(call, fault)).orElseGet(() -> commit(call));
  }

  private Response applyFault(Call call, Fault fault) {
    return switch (fault) {
      case Fault.Status status -> answerWithoutCommit(call, refusal(call.service(), status));
      case Fault.GatewayPage(int status) -> answerWithoutCommit(call, page(status));
      case Fault.Outage() -> answerWithoutCommit(call, Response.none(Response.Delivery.DROPPED));
      case Fault.Hang() -> answerWithoutCommit(call, Response.none(Response.Delivery.HUNG));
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
        context.run(() -> context.after(after, () -> apis.answer(call.endpoint(), call)));
        yield answerWithoutCommit(call, Response.none(Response.Delivery.HUNG));
      }
    };
  }

  private Response commit(Call call) {
    var response =
        context.get(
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

  private Response answerWithoutCommit(Call call, Response response) {
    calls.add(call.answered(response.status()));
    return response;
  }

  private Response refusal(Service service, Fault.Status fault) {
    var body = new ApiError(fault.status(), ApiError.title(fault.status())).reply(service).body();
    var headers =
        fault.retryAfter().isZero()
            ? Map.<String, String>of()
            : Map.of("Retry-After", String.valueOf(fault.retryAfter().toSeconds()));
    return context.get(() -> apis.encode(service, new Reply(fault.status(), body, headers)));
  }

  private static Response page(int status) {
    var html = "<html><body><h1>" + status + " " + ApiError.title(status) + "</h1></body></html>\n";
    return new Response(status, Map.of("Content-Type", "text/html"), html.getBytes(UTF_8));
  }
}
