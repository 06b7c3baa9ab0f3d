package occm.app.flags;

import static occm.app.flags.FlagTypes.ADDRESS;
import static occm.app.flags.FlagTypes.LIST;
import static occm.app.flags.FlagTypes.integer;
import static occm.core.settings.ValueType.FLAG_BOOLEAN;
import static occm.core.settings.ValueType.TEXT;

import java.util.List;
import occm.core.net.Ip;

/** The flags on the secure port. */
public final class ServingFlags {
  public static final Flag<Ip> BIND_ADDRESS =
      new Flag<>("bind-address", ADDRESS, "0.0.0.0", "The address to listen on.");
  public static final Flag<Integer> SECURE_PORT =
      new Flag<>(
          "secure-port",
          integer(0, 65_535),
          "10258",
          "The HTTPS port for probes and metrics, or 0 for none.");
  public static final Flag<String> TLS_CERT_FILE =
      new Flag<>(
          "tls-cert-file",
          TEXT,
          "",
          "A PEM certificate and its chain, read again when it changes. Without it, a self-signed one is made.");
  public static final Flag<String> TLS_PRIVATE_KEY_FILE =
      new Flag<>("tls-private-key-file", TEXT, "", "The PEM key of that certificate, RSA or EC.");
  public static final Flag<String> CERT_DIR =
      new Flag<>(
          "cert-dir", TEXT, "", "A folder that keeps the self-signed certificate across restarts.");
  public static final Flag<String> TLS_MIN_VERSION =
      new Flag<>(
          "tls-min-version",
          TEXT,
          "VersionTLS12",
          "`VersionTLS12` or `VersionTLS13`. `VersionTLS10` and `VersionTLS11` mean 1.2.");
  public static final Flag<List<String>> TLS_CIPHER_SUITES =
      new Flag<>(
          "tls-cipher-suites", LIST, "", "The suites allowed in TLS 1.2, by their IANA names.");
  public static final Flag<String> CLIENT_CA_FILE =
      new Flag<>(
          "client-ca-file",
          TEXT,
          "",
          "A PEM file of the CAs whose client certificates are accepted, in place of the cluster's.");
  public static final Flag<Boolean> AUTHENTICATION_SKIP_LOOKUP =
      new Flag<>(
          "authentication-skip-lookup",
          FLAG_BOOLEAN,
          "false",
          "Does not ask the cluster for its client CAs.");
  public static final Flag<String> AUTHENTICATION_KUBECONFIG =
      new Flag<>(
          "authentication-kubeconfig",
          TEXT,
          "",
          "The kubeconfig for TokenReviews. Without it the Pod's ServiceAccount is used, never `--kubeconfig`.");
  public static final Flag<String> AUTHORIZATION_KUBECONFIG =
      new Flag<>(
          "authorization-kubeconfig",
          TEXT,
          "",
          "The kubeconfig for SubjectAccessReviews, with the same default as `--authentication-kubeconfig`.");
  public static final Flag<List<String>> ALWAYS_ALLOW_PATHS =
      new Flag<>(
          "authorization-always-allow-paths",
          LIST,
          "/healthz,/readyz,/livez",
          "Paths that anyone may request. A final `*` matches any ending.");

  static final FlagGroup GROUP =
      FlagGroup.of(
          "Secure port",
          BIND_ADDRESS,
          SECURE_PORT,
          TLS_CERT_FILE,
          TLS_PRIVATE_KEY_FILE,
          CERT_DIR,
          TLS_MIN_VERSION,
          TLS_CIPHER_SUITES,
          CLIENT_CA_FILE,
          AUTHENTICATION_SKIP_LOOKUP,
          AUTHENTICATION_KUBECONFIG,
          AUTHORIZATION_KUBECONFIG,
          ALWAYS_ALLOW_PATHS);

  private ServingFlags() {}
}
