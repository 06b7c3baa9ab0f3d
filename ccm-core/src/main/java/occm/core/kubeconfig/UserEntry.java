package occm.core.kubeconfig;

import static java.util.Objects.requireNonNullElse;
import static occm.core.kubeconfig.KubeconfigFile.given;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import occm.core.kubeconfig.ClientConfig.Server;
import occm.core.kubeconfig.ClientConfig.User;
import occm.core.kubeconfig.Kubeconfig.AuthInfo;
import occm.core.time.Timekeeper;
import occm.core.tls.TlsSettings.ClientCertificate;

/** Reads a kubeconfig's user, with kubectl's precedence. */
final class UserEntry {
  private final KubeconfigFile file;
  private final AuthInfo user;

  private UserEntry(KubeconfigFile file, AuthInfo user) {
    this.file = file;
    this.user = user;
  }

  static User read(KubeconfigFile file, Server server, Timekeeper time) {
    var entry = new UserEntry(file, file.user(server.url().getScheme().equals("https")));
    var certificate = entry.certificate();
    return new User(
        () -> certificate.map(Supplier::get),
        entry
            .token()
            .or(entry::password)
            .or(
                () ->
                    Optional.ofNullable(entry.user.authProvider())
                        .map(
                            provider ->
                                new CachedCredentials(
                                    new OidcProvider(file, provider, time), time)))
            .or(
                () ->
                    Optional.ofNullable(entry.user.exec())
                        .filter(_ -> certificate.isEmpty())
                        .map(
                            exec ->
                                new CachedCredentials(
                                    new ExecPlugin(file, exec, server, time), time)))
            .orElse(User.ANONYMOUS.authenticator()),
        entry.impersonation());
  }

  private Optional<Supplier<ClientCertificate>> certificate() {
    var key = file.pem("client-key", user.clientKey(), user.clientKeyData());
    return file.pem("client-certificate", user.clientCertificate(), user.clientCertificateData())
        .map(
            chain -> {
              var itsKey =
                  key.orElseThrow(
                      () ->
                          file.refusal(
                              "client-certificate has no client-key.",
                              "Set both, to the same path if one file holds both."));
              return () -> new ClientCertificate(chain.get(), itsKey.get());
            });
  }

  private Optional<Authenticator> token() {
    var inFile = given(user.tokenFile()).map(name -> file.resolve("tokenFile", name));
    var inline = given(user.token()).map(Credentials::bearer);
    return inFile
        .filter(path -> inline.isEmpty() || Files.isReadable(path))
        .map(CredentialFiles::token)
        .or(() -> inline.map(first -> new InlineToken(file, first)));
  }

  private Optional<Authenticator> password() {
    return given(user.username())
        .map(name -> Credentials.basic(name + ":" + requireNonNullElse(user.password(), "")))
        .map(header -> () -> new Credentials(Optional.of(header), Optional.empty()));
  }

  private Map<String, List<String>> impersonation() {
    var headers = new TreeMap<String, List<String>>();
    given(user.as()).ifPresent(name -> headers.put("Impersonate-User", List.of(name)));
    given(user.asUid()).ifPresent(uid -> headers.put("Impersonate-Uid", List.of(uid)));
    headers.put("Impersonate-Group", requireNonNullElse(user.asGroups(), List.of()));
    requireNonNullElse(user.asUserExtra(), Map.<String, List<String>>of())
        .forEach(
            (key, values) ->
                headers.put(
                    "Impersonate-Extra-"
                        + URLEncoder.encode(key, StandardCharsets.UTF_8).replace("+", "%20"),
                    values));
    headers.values().removeIf(values -> values == null || values.isEmpty());
    if (!headers.isEmpty() && given(user.as()).isEmpty()) {
      throw file.refusal(
          "as-uid, as-groups and as-user-extra need as.", "Set as to the user's name.");
    }
    // The JDK would send other characters as question marks, which names someone else.
    if (!headers.values().stream()
        .flatMap(List::stream)
        .allMatch(value -> value != null && value.matches("[ -~]*"))) {
      throw file.refusal(
          "a value of as, as-uid, as-groups or as-user-extra is not printable ASCII.",
          "Use one that is.");
    }
    return headers;
  }
}
