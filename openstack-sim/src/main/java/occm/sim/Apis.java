package occm.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.sim.http.Service.COMPUTE;
import static occm.sim.http.Service.IDENTITY;
import static occm.sim.http.Service.KEY_MANAGER;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;

import java.util.HashMap;
import java.util.Map;
import occm.sim.barbican.Barbican;
import occm.sim.http.Endpoint;
import occm.sim.http.Response;
import occm.sim.http.Service;
import occm.sim.keystone.Accounts;
import occm.sim.keystone.Keystone;
import occm.sim.model.CloudContext;
import occm.sim.neutron.Neutron;
import occm.sim.nova.Nova;
import occm.sim.octavia.Octavia;
import occm.sim.rest.ApiError;
import occm.sim.rest.Invocation;
import occm.sim.rest.Json;
import occm.sim.rest.Query;
import occm.sim.rest.Reply;
import tools.jackson.core.JacksonException;

/** Hands a request to the service that it is for. Callers hold the lock of the cloud's context. */
final class Apis {
  private final CloudContext context;
  private final Keystone keystone;
  private final Map<String, Region> regions = new HashMap<>();

  Apis(CloudContext context, Accounts accounts) {
    this.context = context;
    keystone = new Keystone(context, accounts);
  }

  Region region(String name) {
    return regions.computeIfAbsent(name, _ -> Region.create(context));
  }

  Reply answer(Endpoint endpoint, Call call) {
    int limit = context.settings().octaviaBodyLimit();
    if (endpoint.service() == Service.LOAD_BALANCER
        && limit >= 0
        && call.body().getBytes(UTF_8).length > limit) {
      return Octavia.tooLarge(limit);
    }
    try {
      if (call.path().isEmpty() && call.method().equals("GET")) {
        return versions(endpoint, call.versioned());
      }
      if (call.isLogin()) {
        return keystone.login(endpoint.origin(), call.json());
      }
      var caller = keystone.caller(call.headers().getOrDefault("X-Auth-Token", ""));
      if (!call.versioned()) {
        throw new ApiError(404, "The resource could not be found.");
      }
      return answer(
          endpoint,
          new Invocation(
              caller,
              call.method(),
              endpoint.versionedUrl(),
              call.path(),
              Query.parse(call.query()),
              call.headers(),
              call.json()));
    } catch (ApiError refusal) {
      return refusal.reply(endpoint.service());
    } catch (JacksonException | IllegalArgumentException | ClassCastException _) {
      return new ApiError(400, "MalformedRequestBody", "Malformed request body or query.")
          .reply(endpoint.service());
    }
  }

  Reply answer(Endpoint endpoint, Invocation call) {
    var region = region(endpoint.region());
    try {
      return switch (endpoint.service()) {
        case IDENTITY -> keystone.serve(call, endpoint.origin());
        case COMPUTE -> region.nova().serve(call);
        case NETWORK -> region.neutron().serve(call);
        case LOAD_BALANCER -> region.octavia().serve(call);
        case KEY_MANAGER -> region.barbican().serve(call);
      };
    } catch (ApiError refusal) {
      return refusal.reply(endpoint.service());
    }
  }

  private Reply versions(Endpoint endpoint, boolean versioned) {
    var root = endpoint.versionedUrl();
    return switch (endpoint.service()) {
      case IDENTITY -> Keystone.versions(root, versioned);
      case COMPUTE -> Nova.versions(root, versioned, context.settings());
      case NETWORK -> Neutron.versions(root);
      case LOAD_BALANCER -> Octavia.versions(endpoint.url(), context.settings());
      case KEY_MANAGER -> Barbican.versions(root, versioned);
    };
  }

  Response encode(Service service, Reply reply) {
    var headers = new HashMap<>(reply.headers());
    var requestId = "req-" + context.newId();
    headers.put("X-Openstack-Request-Id", requestId);
    if (service == COMPUTE) {
      headers.put("X-Compute-Request-Id", requestId);
    }
    if (reply.body().isBinary()) {
      return new Response(reply.status(), headers, reply.body().binaryValue());
    }
    if (!reply.body().isMissingNode()) {
      headers.put("Content-Type", "application/json");
    }
    return new Response(reply.status(), headers, Json.bytes(reply.body()));
  }
}
