package occm.sim.rest;

import static occm.sim.rest.Json.text;

import tools.jackson.databind.JsonNode;

/** The user and project of a token. An administrator also sees the resources of other projects. */
public record Caller(String userId, String projectId, boolean admin) {
  /** One service calling another. */
  public static final Caller SERVICE = new Caller("service", "service", true);

  public boolean mayTouch(JsonNode resource) {
    return admin || projectId.equals(text(resource, "project_id"));
  }
}
