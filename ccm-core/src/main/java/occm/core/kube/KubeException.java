package occm.core.kube;

import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** A request that the API server refused, or did not answer. */
public final class KubeException extends RuntimeException {
  private final int code;
  private final transient JsonNode status;

  KubeException(int code, JsonNode status) {
    super("The API server answered " + code);
    this.code = code;
    this.status = status;
  }

  KubeException(Throwable noAnswer) {
    super("No answer", noAnswer);
    this.code = 0;
    this.status = MissingNode.getInstance();
  }

  /** The body is a Status, unless a proxy wrote it. */
  static KubeException refusal(int code, byte[] body) {
    try {
      return new KubeException(code, JsonMapper.shared().readTree(body));
    } catch (JacksonException _) {
      return new KubeException(code, MissingNode.getInstance());
    }
  }

  /** The HTTP status, or 0 if no usable answer came. */
  public int code() {
    return code;
  }

  /** Whether the Status names a field as the cause. */
  public boolean namesAField() {
    return !status.at("/details/causes").isEmpty();
  }

  String said() {
    return status.path("message").asString("");
  }
}
