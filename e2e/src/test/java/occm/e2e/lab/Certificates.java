package occm.e2e.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.Map;
import occm.e2e.Folder;
import occm.e2e.Program;

/** Stores certificates in the lab's Barbican, and returns their references. */
final class Certificates {
  private Certificates() {}

  /** A new key and certificate for a listener, packed as the guide to TLS says. */
  static String forListener(Lab lab, String host) {
    var folder = Folder.create("certificate");
    Program.start(
            folder,
            "openssl",
            "req",
            "-x509",
            "-newkey",
            "rsa:2048",
            "-noenc",
            "-subj",
            "/CN=" + host,
            "-keyout",
            "tls.key",
            "-out",
            "tls.crt")
        .output();
    Program.start(
            folder,
            "openssl",
            "pkcs12",
            "-export",
            "-inkey",
            "tls.key",
            "-in",
            "tls.crt",
            "-passout",
            "pass:",
            "-out",
            "tls.p12")
        .output();
    try {
      return store(lab, Files.readAllBytes(folder.resolve("tls.p12")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String podsAuthority(Lab lab) {
    return store(lab, lab.podCertificate().getBytes(UTF_8));
  }

  private static String store(Lab lab, byte[] payload) {
    var secret =
        Map.of(
            "payload",
            Base64.getEncoder().encodeToString(payload),
            "payload_content_type",
            "application/octet-stream",
            "payload_content_encoding",
            "base64");
    return lab.cloud()
        .send("key-manager", "POST", "/v1/secrets", secret)
        .path("secret_ref")
        .asString();
  }
}
