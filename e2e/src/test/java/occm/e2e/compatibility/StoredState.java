package occm.e2e.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.e2e.Polling.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import occm.e2e.Testbed;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A file with all that a controller left in the cloud and the cluster, and its settings. */
record StoredState(Path file) {
  private static final JsonMapper JSON = JsonMapper.shared();

  /** The settings are the lines of cloud.conf that follow the login. */
  void save(Testbed bed, String settings) throws IOException {
    var state = JSON.createObjectNode();
    state.put("settings", settings).put("projectId", bed.cloud().topology().projectId());
    var etcd = state.putObject("etcd");
    for (var object : objects(bed, "/api/v1/nodes", "Node", "v1")) {
      etcd.set("/registry/minions/" + name(object), object);
    }
    for (var object : objects(bed, "/api/v1/services", "Service", "v1")) {
      var namespace = object.at("/metadata/namespace").asString();
      etcd.set("/registry/services/specs/" + namespace + "/" + name(object), object);
    }
    var leases =
        "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases"
            + "?fieldSelector=metadata.name%3Dcloud-controller-manager";
    for (var object : objects(bed, leases, "Lease", "coordination.k8s.io/v1")) {
      etcd.set("/registry/leases/kube-system/" + name(object), object);
    }
    state.set("cloud", bed.cloud().snapshot());
    Files.createDirectories(file.getParent());
    Files.writeString(file, state.toPrettyString() + "\n");
  }

  /**
   * Fills an empty cluster and cloud, and returns the settings. Tags and annotations hold the
   * Services' UIDs, which the API server would replace, so the objects go straight into etcd.
   */
  String restore(Testbed bed) throws IOException, InterruptedException {
    var text = Files.readString(file);
    var projectId = JSON.readTree(text).required("projectId").asString();
    var state = JSON.readTree(text.replace(projectId, bed.cloud().topology().projectId()));
    bed.cloud().restore(state.required("cloud"));
    try (var http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
      for (var entry : state.required("etcd").properties()) {
        var body =
            Map.of(
                "key", entry.getKey().getBytes(UTF_8),
                "value", JSON.writeValueAsBytes(entry.getValue()));
        var put =
            HttpRequest.newBuilder(URI.create(bed.cluster().etcdUrl() + "/v3/kv/put"))
                .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)));
        var response = http.send(put.build(), HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
      }
    }
    var uids = state.required("etcd").findValuesAsString("uid");
    await("the API server's cache has the Services and Nodes")
        .until(
            () ->
                (bed.kube().raw("/api/v1/services?resourceVersion=0")
                    + bed.kube().raw("/api/v1/nodes?resourceVersion=0")
                    + bed.kube().raw("/apis/coordination.k8s.io/v1/leases?resourceVersion=0")),
            cached -> uids.stream().allMatch(cached::contains));
    return state.required("settings").asString();
  }

  /** The items of a list, in the form in which the API server stores them. */
  private static List<ObjectNode> objects(Testbed bed, String path, String kind, String version) {
    var items = JSON.readTree(bed.kube().raw(path)).required("items");
    items.forEach(item -> item.withObject("metadata").remove("resourceVersion"));
    return items
        .valueStream()
        .map(item -> item.asObject().put("kind", kind).put("apiVersion", version))
        .toList();
  }

  private static String name(JsonNode object) {
    return object.at("/metadata/name").asString();
  }
}
