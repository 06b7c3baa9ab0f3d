package occm.core.kubeconfig;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import occm.core.tls.Pem;

/** Tokens, certificates and keys in files. They are rotated, so each use reads them again. */
final class CredentialFiles {
  private static final int MOST_BYTES = 4 << 20;

  private CredentialFiles() {}

  static Authenticator token(Path file) {
    return () -> Credentials.bearer(text("The token file", file));
  }

  static Supplier<Pem> pem(String subject, Path file) {
    return () -> new Pem(subject + " " + file, text(subject, file));
  }

  static byte[] bytes(String subject, Path file) {
    try (var stream = Files.newInputStream(file)) {
      var bytes = stream.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new KubeconfigException(
            "%s %s is larger than 4 MiB.".formatted(subject, file), "Check the path.");
      }
      return bytes;
    } catch (IOException _) {
      throw new KubeconfigException(
          "%s %s is missing or cannot be read.".formatted(subject, file),
          "Check the path and its permissions.");
    }
  }

  private static String text(String subject, Path file) {
    return new String(bytes(subject, file), StandardCharsets.UTF_8);
  }
}
