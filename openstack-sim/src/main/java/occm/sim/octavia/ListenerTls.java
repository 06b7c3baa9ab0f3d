package occm.sim.octavia;

import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.strings;
import static occm.sim.rest.Json.text;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** The versions, ciphers and ALPN protocols of a listener that terminates TLS. */
final class ListenerTls {
  private static final List<String> VERSIONS =
      List.of("SSLv3", "TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3");
  static final List<String> PROTOCOLS = List.of("h2", "http/1.1", "http/1.0");

  private ListenerTls() {}

  /** Checks them, and gives those that are absent or null the operator's defaults. */
  static void complete(ObjectNode listener) {
    if (text(listener, "client_ca_tls_container_ref").isEmpty()
        && List.of("OPTIONAL", "MANDATORY").contains(text(listener, "client_authentication"))) {
      throw OctaviaValidation.invalid(
          "Client authentication setting %s requires a client CA container reference."
              .formatted(text(listener, "client_authentication")));
    }
    if (!text(listener, "protocol").equals("TERMINATED_HTTPS")) {
      return;
    }
    var defaults =
        object(
            "tls_versions",
            List.of("TLSv1.2", "TLSv1.3"),
            "tls_ciphers",
            "TLS_AES_256_GCM_SHA384:ECDHE-RSA-AES256-GCM-SHA384",
            "alpn_protocols",
            PROTOCOLS);
    defaults.properties().stream()
        .filter(field -> !listener.hasNonNull(field.getKey()))
        .forEach(field -> listener.set(field.getKey(), field.getValue()));
    check(strings(listener, "tls_versions"), VERSIONS, "TLS version");
    check(strings(listener, "alpn_protocols"), PROTOCOLS, "ALPN protocol");
  }

  private static void check(List<String> values, List<String> known, String what) {
    if (values.isEmpty()) {
      throw OctaviaValidation.invalid("Empty " + what + " list.");
    }
    if (!known.containsAll(values)) {
      throw OctaviaValidation.invalid("Invalid " + what + "s: " + values);
    }
  }
}
