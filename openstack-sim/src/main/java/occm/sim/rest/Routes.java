package occm.sim.rest;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Finds the handler of a call. In a pattern, {@code *} stands for one segment. */
public final class Routes {
  private record Route(String method, List<String> pattern, Function<Invocation, Reply> handler) {
    boolean matches(String[] segments) {
      boolean matches = pattern.size() == segments.length;
      for (int i = 0; matches && i < segments.length; i++) {
        matches = pattern.get(i).equals("*") || pattern.get(i).equals(segments[i]);
      }
      return matches;
    }
  }

  private final List<Route> routes = new ArrayList<>();

  public Routes on(String method, String pattern, Function<Invocation, Reply> handler) {
    routes.add(new Route(method, List.of(pattern.split("/")), handler));
    return this;
  }

  public Reply serve(Invocation call) {
    var segments = call.path().split("/");
    for (var route : routes) {
      if (route.method().equals(call.method()) && route.matches(segments)) {
        return route.handler().apply(call);
      }
    }
    throw new ApiError(404, "The resource could not be found.");
  }
}
