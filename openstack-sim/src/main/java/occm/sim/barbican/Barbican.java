package occm.sim.barbican;

import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.sim.model.CloudContext;
import occm.sim.rest.ApiError;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The key manager's secrets and containers. */
public final class Barbican {
  private static final int USUAL_PAGE = 10;
  private static final int LARGEST_PAGE = 100;
  private static final int LARGEST_PAYLOAD = 20_000;

  private final CloudContext context;
  private final Map<String, ObjectNode> byPath = new LinkedHashMap<>();
  private final Map<String, Payload> payloadByPath = new HashMap<>();
  private final Routes routes = new Routes();

  public Barbican(CloudContext context) {
    this.context = context;
    for (var kind : List.of("secrets", "containers")) {
      routes.on("GET", kind + "/*", this::show).on("DELETE", kind + "/*", this::delete);
    }
    routes
        .on("GET", "secrets", this::list)
        .on("POST", "secrets", this::createSecret)
        .on("POST", "containers", this::createContainer)
        .on("GET", "secrets/*/payload", this::payload);
  }

  public static Reply versions(String root, boolean versioned) {
    var version =
        object(
            "id",
            "v1",
            "status",
            "stable",
            "links",
            List.of(object("rel", "self", "href", root + "/")));
    return versioned
        ? Reply.ok("version", version)
        : new Reply(300, object("versions", object("values", List.of(version))));
  }

  public Reply serve(Invocation call) {
    return routes.serve(call);
  }

  /** The end of a reference, as in {@code secrets/ID}. Clients ignore the host before it. */
  public static String path(String reference) {
    return reference.substring(reference.lastIndexOf('/', reference.lastIndexOf('/') - 1) + 1);
  }

  /** Loads a certificate as Octavia does for a listener of the project. */
  public CertificateState certificate(String reference, String projectId) {
    var row = byPath.get(path(reference));
    if (row == null || !text(row, "project_id").equals(projectId)) {
      return CertificateState.UNAVAILABLE;
    }
    if (row.has("container_ref")) {
      return holdsPem(row, "certificate", "CERTIFICATE")
              && holdsPem(row, "private_key", "PRIVATE KEY")
          ? CertificateState.USABLE
          : CertificateState.UNAVAILABLE;
    }
    var payload = payloadByPath.get(path(reference));
    return payload != null && payload.isPkcs12()
        ? CertificateState.USABLE
        : CertificateState.NOT_PKCS12;
  }

  public boolean holdsPemCertificate(String reference, String projectId) {
    var payload = payloadByPath.get(path(reference));
    return payload != null
        && payload.isPem("CERTIFICATE")
        && certificate(reference, projectId) != CertificateState.UNAVAILABLE;
  }

  private boolean holdsPem(JsonNode container, String name, String label) {
    return items(container, "secret_refs").stream()
        .filter(entry -> text(entry, "name").equals(name))
        .flatMap(entry -> Stream.ofNullable(payloadByPath.get(path(text(entry, "secret_ref")))))
        .anyMatch(payload -> payload.isPem(label));
  }

  public ObjectNode snapshot() {
    return object("secrets", byPath.values());
  }

  /** The filter is SQL's LIKE, and the link to the next page leaves it out. */
  private Reply list(Invocation call) {
    // Barbican decodes the name a second time.
    var name =
        URLDecoder.decode(
            call.query().last("name").replaceAll("%(?!\\p{XDigit}{2})", "%25"),
            StandardCharsets.UTF_8);
    var like =
        Pattern.compile(
            name.isEmpty()
                ? ".*"
                : Pattern.quote(name).replace("%", "\\E.*\\Q").replace("_", "\\E.\\Q"),
            Pattern.CASE_INSENSITIVE);
    var all =
        byPath.values().stream()
            .filter(
                row ->
                    row.has("secret_ref")
                        && text(row, "project_id").equals(call.caller().projectId())
                        && like.matcher(text(row, "name")).matches())
            .map(row -> row.deepCopy().without("project_id"))
            .toList();
    int limit =
        call.query().last("limit").isEmpty()
            ? USUAL_PAGE
            : Math.clamp(Integer.parseInt(call.query().last("limit")), 1, LARGEST_PAGE);
    int offset = Integer.parseInt("0" + call.query().last("offset"));
    var page =
        object("secrets", all.stream().skip(offset).limit(limit).toList(), "total", all.size());
    if (offset + limit < all.size()) {
      page.put("next", "%s?limit=%d&offset=%d".formatted(call.url(), limit, offset + limit));
    }
    return new Reply(200, page);
  }

  private Reply createSecret(Invocation call) {
    if (text(call.body(), "payload").length() > LARGEST_PAYLOAD) {
      throw new ApiError(413, "Provided information too large to process");
    }
    var path = "secrets/" + context.newId();
    var fields =
        object(
            "secret_type",
            call.body().path("secret_type").stringValue("opaque"),
            "algorithm",
            null,
            "bit_length",
            null,
            "mode",
            null,
            "expiration",
            null);
    if (call.body().has("payload")) {
      var payload = Payload.of(call.body());
      payloadByPath.put(path, payload);
      fields.set("content_types", object("default", payload.contentType()));
    }
    return store(call, path, "secret_ref", fields);
  }

  private Reply createContainer(Invocation call) {
    var type = text(call.body(), "type");
    var entries = items(call.body(), "secret_refs");
    if (!Set.of("generic", "rsa", "certificate").contains(type)
        || (type.equals("certificate")
            && entries.stream().noneMatch(entry -> text(entry, "name").equals("certificate")))) {
      throw new ApiError(
          400,
          "Provided object does not match schema 'Container': it needs a type, and the secrets of that type.");
    }
    for (var entry : entries) {
      if (!byPath.containsKey(path(text(entry, "secret_ref")))) {
        throw new ApiError(404, "Secret provided for '" + text(entry, "name") + "' doesn't exist.");
      }
    }
    return store(
        call,
        "containers/" + context.newId(),
        "container_ref",
        object("type", type, "secret_refs", entries, "consumers", List.of()));
  }

  private Reply store(Invocation call, String path, String referenceField, ObjectNode fields) {
    var reference = object(referenceField, call.root() + "/" + path);
    var created = context.zonelessTimestamp();
    var common =
        object(
            "name",
            call.body().path("name").stringValue(null),
            "status",
            "ACTIVE",
            "created",
            created,
            "updated",
            created,
            "creator_id",
            call.caller().userId(),
            "project_id",
            call.caller().projectId());
    byPath.put(path, common.setAll(fields).setAll(reference));
    return new Reply(201, reference);
  }

  private Reply payload(Invocation call) {
    var payload = payloadByPath.get(path(text(find(call), "secret_ref")));
    if (payload == null) {
      throw new ApiError(404, "Not Found. Sorry but your secret has no payload.");
    }
    return new Reply(
        200,
        JsonNodeFactory.instance.binaryNode(payload.bytes()),
        Map.of("Content-Type", payload.contentType()));
  }

  private Reply show(Invocation call) {
    return new Reply(200, find(call).deepCopy().without("project_id"));
  }

  private Reply delete(Invocation call) {
    byPath.remove(call.path(), find(call));
    payloadByPath.remove(call.path());
    return Reply.empty(204);
  }

  private ObjectNode find(Invocation call) {
    var row = byPath.get(call.segment(0) + "/" + call.segment(1));
    var kind = isSecret(call) ? "Secret" : "Container";
    if (row == null) {
      throw new ApiError(404, kind + " not found.");
    }
    if (!call.caller().mayTouch(row)) {
      throw new ApiError(
          403,
          kind + " retrieval attempt not allowed - please review your user/project privileges");
    }
    return row;
  }

  private static boolean isSecret(Invocation call) {
    return call.segment(0).equals("secrets");
  }
}
