package occm.sim.contract;

import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import occm.sim.Simulator;
import occm.sim.Topology;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * The cloud under test. Only a system property selects a real one, so that a developer's shell
 * variables alone never do.
 */
record Target(JsonNode entry, Runnable pause, Runnable release) {
  static Target choose() throws IOException {
    if (System.getProperty("contract.cloud") == null && !Boolean.getBoolean("contract.real")) {
      return simulated();
    }
    var name = System.getProperty("contract.cloud", System.getenv("OS_CLOUD"));
    var file = System.getProperty("contract.clouds", System.getenv("OS_CLIENT_CONFIG_FILE"));
    if (name == null || file == null) {
      throw new IllegalStateException(
          "Name the cloud with -Dcontract.cloud or OS_CLOUD, and its clouds.yaml with -Dcontract.clouds or OS_CLIENT_CONFIG_FILE.");
    }
    var entry =
        YAMLMapper.shared().readTree(Files.readAllBytes(Path.of(file))).path("clouds").path(name);
    if (!entry.has("auth")) {
      throw new IllegalStateException(
          file + " has no cloud named " + name + " with an auth block.");
    }
    return new Target(entry, Target::sleep, () -> {});
  }

  /** The simulator, with a clock that moves only while a test waits. */
  private static Target simulated() {
    var now = new AtomicReference<>(Instant.now());
    var cloud = new Simulator(now::get, 0).listen();
    cloud.settings().bootTime(Duration.ofSeconds(2)).updateTime(Duration.ofSeconds(1));
    var auth =
        object(
            "auth_url",
            cloud.authUrl(),
            "username",
            Topology.USER,
            "password",
            Topology.PASSWORD,
            "project_name",
            Topology.PROJECT,
            "user_domain_name",
            "Default",
            "project_domain_name",
            "Default");
    return new Target(
        object("auth", auth), () -> now.updateAndGet(time -> time.plusSeconds(1)), cloud::close);
  }

  private static void sleep() {
    try {
      Thread.sleep(500);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  String identityUrl() {
    return text(entry.path("auth"), "auth_url").replaceAll("(/v3)?/?$", "") + "/v3";
  }

  ObjectNode login() {
    var auth = entry.path("auth");
    if (auth.has("application_credential_id")) {
      return identity(
          "application_credential",
          object(
              "id",
              auth.path("application_credential_id"),
              "secret",
              auth.path("application_credential_secret")));
    }
    var user = reference("user", "username").put("password", auth.path("password").asString());
    return identity("password", object("user", user))
        .set("scope", object("project", reference("project", "project_name")));
  }

  static ObjectNode identity(String method, JsonNode proof) {
    return object("identity", object("methods", List.of(method), method, proof));
  }

  private ObjectNode reference(String kind, String nameField) {
    var auth = entry.path("auth");
    if (auth.has(kind + "_id")) {
      return object("id", auth.path(kind + "_id"));
    }
    var domain =
        auth.has(kind + "_domain_id")
            ? object("id", auth.path(kind + "_domain_id"))
            : object("name", auth.path(kind + "_domain_name").asString("Default"));
    return object("name", auth.path(nameField), "domain", domain);
  }

  @Override
  public String toString() {
    return identityUrl();
  }
}
