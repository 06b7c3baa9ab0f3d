package occm.octavia.faults;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import occm.core.model.Service;
import occm.core.rig.ApiServer;
import occm.core.rig.ServiceDraft;
import occm.core.safety.ProjectCheck;
import occm.core.safety.WriteGuard;
import occm.core.service.ServiceAccess;
import occm.octavia.faults.check.DesiredService;
import occm.openstack.transport.Transport;
import occm.openstack.transport.Transport.Request;
import occm.openstack.transport.Transport.Response;

/** Bugs that {@link CheckerTest} injects into the controller. */
final class InjectedBugs {
  private InjectedBugs() {}

  static Interceptor rewritingRequests(String pattern, String replacement) {
    return inTransport(
        real ->
            request ->
                real.send(
                    new Request(
                        request.method(),
                        request.uri(),
                        request.headers(),
                        request.body().replaceAll(pattern, replacement),
                        request.timeout())));
  }

  static Interceptor rewritingAnswers(String pattern, String replacement) {
    return inTransport(
        real ->
            request -> {
              var answer = real.send(request);
              return new Response(
                  answer.status(),
                  answer.headers(),
                  answer.body().replaceAll(pattern, replacement));
            });
  }

  /** The cloud gets the wrong text, and the controller reads back the right one. */
  static Interceptor swapping(String right, String wrong) {
    return inTransport(
        real ->
            rewritingAnswers(Pattern.quote(wrong), right)
                .transport(rewritingRequests(Pattern.quote(right), wrong).transport(real)));
  }

  static Interceptor ignoringKey(String key) {
    return new Interceptor() {
      @Override
      public String cloudConf(String real) {
        return real.replace(key + "=true", key + "=false");
      }
    };
  }

  static Interceptor guardThatAlwaysPasses() {
    return new Interceptor() {
      @Override
      public WriteGuard guard(WriteGuard real) {
        return () -> {};
      }
    };
  }

  static Interceptor trustingAnyProject() {
    return new Interceptor() {
      @Override
      public ProjectCheck projectCheck(ProjectCheck real) {
        return () -> {};
      }
    };
  }

  static Interceptor trustingTheCache() {
    return inAccess(real -> new AlteredAccess(real, real.service(), () -> {}));
  }

  /** The load balancer in {@code load-balancer-id} is adopted, and no member's server is seen. */
  static Interceptor adoptingOnRequest() {
    var asking = copyingIdInto("adopt");
    return new Interceptor() {
      @Override
      public ServiceAccess access(ServiceAccess real) {
        return asking.access(real);
      }

      @Override
      public Transport transport(Transport real) {
        return request ->
            request.uri().toString().contains("fixed_ips=")
                ? new Response(200, Map.of(), "{\"ports\":[]}")
                : real.send(request);
      }
    };
  }

  /**
   * The controller acts as if this annotation named the first load balancer in {@code
   * load-balancer-id}.
   */
  static Interceptor copyingIdInto(String annotation) {
    var first = new AtomicReference<>("");
    return misreading(
        annotation,
        service ->
            first.updateAndGet(
                id -> id.isEmpty() ? new DesiredService(service).annotation(ServiceEvent.ID) : id));
  }

  static Interceptor confirmingEveryMove() {
    return misreading(
        "recreate",
        service -> {
          var desired = new DesiredService(service);
          return desired.annotation("region").isEmpty() ? "" : desired.annotation(ServiceEvent.ID);
        });
  }

  static Interceptor ignoringPolicies() {
    return new Interceptor() {
      @Override
      public String cloudConf(String real) {
        return real.replace("[LoadBalancerPolicy", "[LoadBalancerClass")
            .replaceAll("(namespace-selector|source-ranges)=.*", "");
      }
    };
  }

  static Interceptor overwriting(String annotation, String value) {
    return misreading(annotation, _ -> value);
  }

  private static Interceptor misreading(String annotation, Function<Service, String> value) {
    return inAccess(
        real -> {
          var service = real.service();
          var annotations = new TreeMap<>(service.annotations());
          annotations.put(ServiceDraft.full(annotation), value.apply(service));
          return new AlteredAccess(
              real,
              ApiServer.copy(
                  service,
                  service.deleting(),
                  service.finalizers(),
                  annotations,
                  service.ingress(),
                  service.condition()),
              real::requireCurrent);
        });
  }

  private record AlteredAccess(ServiceAccess real, Service service, Runnable check)
      implements ServiceAccess {
    @Override
    public void unpublish() {
      real.unpublish();
    }

    @Override
    public void requireCurrent() {
      check.run();
    }

    @Override
    public void annotate(Map<String, String> annotations) {
      real.annotate(annotations);
    }
  }

  private static Interceptor inTransport(UnaryOperator<Transport> wrap) {
    return new Interceptor() {
      @Override
      public Transport transport(Transport real) {
        return wrap.apply(real);
      }
    };
  }

  private static Interceptor inAccess(UnaryOperator<ServiceAccess> wrap) {
    return new Interceptor() {
      @Override
      public ServiceAccess access(ServiceAccess real) {
        return wrap.apply(real);
      }
    };
  }
}
