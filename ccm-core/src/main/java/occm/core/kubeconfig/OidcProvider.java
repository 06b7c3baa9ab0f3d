package occm.core.kubeconfig;

import static occm.core.kubeconfig.KubeconfigFile.given;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import occm.core.kubeconfig.CachedCredentials.Issued;
import occm.core.time.Timekeeper;
import occm.core.tls.MachineRoots;
import occm.core.tls.TlsContexts;
import occm.core.tls.TlsSettings;
import occm.core.tls.TlsSettings.Trust;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The auth-provider oidc. Like kubectl, it refreshes an expired token and saves the new one in the
 * file.
 */
final class OidcProvider implements Supplier<Issued> {
  private static final Logger LOG = LoggerFactory.getLogger(OidcProvider.class);
  private static final Duration CHECK_PERIOD = Duration.ofMinutes(1);
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final KubeconfigFile file;
  private final Timekeeper time;
  private Map<String, String> inFile = Map.of();
  // Differs from the file's if that cannot be written.
  private Map<String, String> settings = new HashMap<>();

  OidcProvider(KubeconfigFile file, Kubeconfig.AuthProvider provider, Timekeeper time) {
    if (!"oidc".equals(provider.name())) {
      throw file.refusal(
          "the auth-provider is not oidc, the only one that kubectl still has.",
          "Use an exec plugin.");
    }
    this.file = file;
    this.time = time;
  }

  @Override
  public Issued get() {
    var latest = KubeconfigFile.read(file.path());
    // A file that now leads to another cluster holds that cluster's tokens.
    var written =
        Optional.ofNullable(latest.user(true).authProvider())
            .filter(_ -> Objects.equals(latest.cluster().server(), file.cluster().server()))
            .map(Kubeconfig.AuthProvider::config)
            .orElse(inFile);
    if (!written.equals(inFile)) {
      inFile = written;
      settings = new HashMap<>(written);
    }
    if (!setting("refresh-token").isEmpty() && expiresBeforeTheNextCheck(setting("id-token"))) {
      var granted = refresh();
      settings.put("id-token", granted.path("id_token").asString());
      given(granted.path("refresh_token").stringValue(""))
          .ifPresent(next -> settings.put("refresh-token", next));
      save();
    }
    return new Issued(Credentials.bearer(setting("id-token")), Optional.of(CHECK_PERIOD));
  }

  private boolean expiresBeforeTheNextCheck(String token) {
    try {
      var claims =
          JsonMapper.shared()
              .readTree(Base64.getUrlDecoder().decode(token.replaceAll("^[^.]*\\.|\\.[^.]*$", "")));
      return claims.path("exp").asLong(0) <= time.instant().plus(CHECK_PERIOD).getEpochSecond();
    } catch (JacksonException | IllegalArgumentException _) {
      return true;
    }
  }

  private JsonNode refresh() {
    var trust =
        file.pem(
                "idp-certificate-authority",
                setting("idp-certificate-authority"),
                setting("idp-certificate-authority-data"))
            .<Trust>map(pem -> new Trust.Authorities(pem.get()))
            .orElseGet(MachineRoots::read);
    var http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(TlsContexts.of(new TlsSettings(trust, Optional.empty())))
            .build();
    try {
      var issuer = setting("idp-issuer-url").replaceFirst("/$", "");
      var endpoint =
          ask(
                  http,
                  HttpRequest.newBuilder(URI.create(issuer + "/.well-known/openid-configuration")))
              .path("token_endpoint")
              .asString("");
      var request =
          HttpRequest.newBuilder(URI.create(endpoint))
              .header("Content-Type", "application/x-www-form-urlencoded")
              .POST(
                  BodyPublishers.ofString(
                      "grant_type=refresh_token&refresh_token=%s&client_id=%s"
                          .formatted(escaped("refresh-token"), escaped("client-id"))));
      if (!setting("client-secret").isEmpty()) {
        request.header(
            "Authorization",
            Credentials.basic(escaped("client-id") + ":" + escaped("client-secret")));
      }
      var granted = ask(http, request);
      if (granted.path("id_token").isString()) {
        return granted;
      }
    } catch (CompletionException | JacksonException | IllegalArgumentException _) {
      // These messages may quote a token.
    } finally {
      http.shutdownNow();
    }
    throw file.refusal(
        "the id-token of the auth-provider could not be refreshed.",
        "Check idp-issuer-url and idp-certificate-authority-data, or log in again with kubectl.");
  }

  private static JsonNode ask(HttpClient http, HttpRequest.Builder request) {
    return JsonMapper.shared()
        .readTree(
            http.sendAsync(request.build(), BodyHandlers.ofByteArray())
                .orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                .join()
                .body());
  }

  /**
   * Replaces the two values where they stand, so that the rest of the file stays as it was written.
   */
  private void save() {
    try {
      var text = Files.readString(file.path());
      for (var key : List.of("id-token", "refresh-token")) {
        var old = given(inFile.get(key));
        if (old.isPresent()) {
          text =
              text.replaceAll(
                  "(%s[\"']?:\\s*)([\"']?)%s\\2(?![^\\s,}])"
                      .formatted(key, Pattern.quote(old.get())),
                  "$1"
                      + Matcher.quoteReplacement(
                          JsonMapper.shared().writeValueAsString(setting(key))));
        }
      }
      Files.writeString(file.path(), text);
    } catch (IOException _) {
      LOG.warn(
          "The refreshed token cannot be saved in {}, so it will not outlast a restart",
          file.path());
    }
  }

  private String setting(String key) {
    return given(settings.get(key)).orElse("");
  }

  private String escaped(String key) {
    return URLEncoder.encode(setting(key), StandardCharsets.UTF_8);
  }
}
