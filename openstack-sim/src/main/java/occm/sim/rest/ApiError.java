package occm.sim.rest;

import static occm.sim.http.Service.COMPUTE;
import static occm.sim.http.Service.IDENTITY;
import static occm.sim.http.Service.KEY_MANAGER;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.object;

import occm.sim.http.Service;

/** An error response. Only Neutron shows the {@code type}. */
public final class ApiError extends RuntimeException {
  private final int status;
  private final String type;

  public ApiError(int status, String type, String message) {
    super(message, null, false, false);
    this.status = status;
    this.type = type;
  }

  public ApiError(int status, String message) {
    this(status, "HTTP" + title(status).replace(" ", ""), message);
  }

  public static ApiError unauthorized() {
    return new ApiError(401, "The request you have made requires authentication.");
  }

  public int status() {
    return status;
  }

  /** The error in that service's format. */
  public Reply reply(Service service) {
    var message = getMessage();
    // Keystone's middleware rejects bad tokens before any service sees them.
    return new Reply(
        status,
        switch (status == 401 ? IDENTITY : service) {
          case IDENTITY ->
              object("error", object("code", status, "title", title(status), "message", message));
          case COMPUTE -> object(novaFault(), object("code", status, "message", message));
          case NETWORK ->
              object("NeutronError", object("type", type, "message", message, "detail", ""));
          case LOAD_BALANCER ->
              object(
                  "faultcode",
                  status < 500 ? "Client" : "Server",
                  "faultstring",
                  message,
                  "debuginfo",
                  null);
          case KEY_MANAGER ->
              object("code", status, "title", title(status), "description", message);
        });
  }

  private String novaFault() {
    return switch (status) {
      case 400 -> "badRequest";
      case 403 -> "forbidden";
      case 404 -> "itemNotFound";
      case 409 -> "conflictingRequest";
      case 413, 429 -> "overLimit";
      case 503 -> "serviceUnavailable";
      default -> "computeFault";
    };
  }

  public static String title(int status) {
    return switch (status) {
      case 400 -> "Bad Request";
      case 401 -> "Unauthorized";
      case 403 -> "Forbidden";
      case 404 -> "Not Found";
      case 409 -> "Conflict";
      case 429 -> "Too Many Requests";
      case 502 -> "Bad Gateway";
      case 503 -> "Service Unavailable";
      case 504 -> "Gateway Timeout";
      default -> "Internal Server Error";
    };
  }
}
