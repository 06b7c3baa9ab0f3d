package occm.sim.barbican;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static occm.sim.rest.Json.text;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import occm.sim.rest.ApiError;
import tools.jackson.databind.JsonNode;

/** What a secret holds. */
@SuppressWarnings("ArrayRecordComponent") // Payloads are never compared.
record Payload(String contentType, byte[] bytes, boolean isPkcs12) {
  /** The payload of a request to store a secret. */
  static Payload of(JsonNode request) {
    var type = text(request, "payload_content_type");
    var content = text(request, "payload");
    if (type.startsWith("text/plain")) {
      return new Payload("text/plain", content.getBytes(UTF_8), false);
    }
    if (!type.equals("application/octet-stream")
        || !text(request, "payload_content_encoding").equals("base64")) {
      throw new ApiError(
          400,
          "Provided object does not match schema 'Secret': a payload must be text/plain, or application/octet-stream in base64.");
    }
    var bytes = Base64.getMimeDecoder().decode(content);
    return new Payload(type, bytes, opensWithoutPassphrase(bytes));
  }

  boolean isPem(String label) {
    return new String(bytes, ISO_8859_1).contains(label + "-----");
  }

  private static boolean opensWithoutPassphrase(byte[] bytes) {
    try {
      KeyStore.getInstance("PKCS12").load(new ByteArrayInputStream(bytes), new char[0]);
      return true;
    } catch (IOException | GeneralSecurityException _) {
      return false;
    }
  }
}
