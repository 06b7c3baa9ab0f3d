package occm.app.serve;

import static occm.app.flags.ServingFlags.CERT_DIR;
import static occm.app.flags.ServingFlags.TLS_CERT_FILE;
import static occm.app.flags.ServingFlags.TLS_PRIVATE_KEY_FILE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.function.Supplier;
import occm.app.flags.FlagException;
import occm.app.flags.FlagValues;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.openstack.config.TextFile;

/** Where the port's certificate comes from: the flags' files, {@code --cert-dir}, or memory. */
final class ServingKeys {

  private ServingKeys() {}

  /** The supplier reads the files anew at each call. */
  static Supplier<KeyPairPem> from(FlagValues flags, Instant now) {
    if (flags.get(TLS_CERT_FILE).isEmpty() != flags.get(TLS_PRIVATE_KEY_FILE).isEmpty()) {
      throw new FlagException(
          "Only one of %s and %s is set.".formatted(TLS_CERT_FILE, TLS_PRIVATE_KEY_FILE),
          "Set both, or neither.");
    }
    if (!flags.get(TLS_CERT_FILE).isEmpty()) {
      return () ->
          read(Path.of(flags.get(TLS_CERT_FILE)), Path.of(flags.get(TLS_PRIVATE_KEY_FILE)));
    }
    if (flags.get(CERT_DIR).isEmpty()) {
      var made = selfSigned(now);
      return () -> made;
    }
    var folder = Path.of(flags.get(CERT_DIR));
    var chain = folder.resolve("cloud-controller-manager.crt");
    var key = folder.resolve("cloud-controller-manager.key");
    if (!Files.exists(chain) && !Files.exists(key)) {
      save(selfSigned(now), folder, chain, key);
    }
    return () -> read(chain, key);
  }

  private static KeyPairPem selfSigned(Instant now) {
    try {
      return SelfSigned.create(now);
    } catch (GeneralSecurityException impossible) {
      throw new IllegalStateException("Every JDK has P-256", impossible);
    }
  }

  private static void save(KeyPairPem pair, Path folder, Path chain, Path key) {
    try {
      Files.createDirectories(folder);
      Files.createFile(
          key, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      Files.writeString(key, pair.key());
      Files.writeString(chain, pair.chain());
    } catch (IOException failure) {
      throw new ProblemException(
          Reason.INVALID_SERVING_CERTIFICATE,
          "The self-signed certificate cannot be written to %s.".formatted(folder),
          "Make the folder writable, or remove %s.".formatted(CERT_DIR));
    }
  }

  private static KeyPairPem read(Path chain, Path key) {
    return new KeyPairPem(
        TextFile.read(chain, TLS_CERT_FILE.toString()).text(),
        TextFile.read(key, TLS_PRIVATE_KEY_FILE.toString()).text());
  }
}
