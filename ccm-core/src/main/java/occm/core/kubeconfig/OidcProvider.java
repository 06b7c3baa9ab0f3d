package occm.core.kubeconfig;

import io.fabric8.kubernetes.api.model.AuthProviderConfig;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.fabric8.kubernetes.client.utils.OpenIDConnectionUtils;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import occm.core.kubeconfig.CachedCredentials.Issued;

/** The auth-provider oidc. Like kubectl, fabric8 refreshes its token and saves it in the file. */
final class OidcProvider implements Supplier<Issued> {
  private static final Duration CHECK_PERIOD = Duration.ofMinutes(1);
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final KubeconfigFile file;

  OidcProvider(KubeconfigFile file, AuthProviderConfig provider) {
    if (!"oidc".equals(provider.getName())) {
      throw file.refusal(
          "the auth-provider is not oidc, the only one that kubectl still has.",
          "Use an exec plugin.");
    }
    this.file = file;
  }

  @Override
  public Issued get() {
    try {
      var config = Config.empty();
      KubeConfigUtils.merge(
          config, null, KubeConfigUtils.parseConfig(file.path().toAbsolutePath().toFile()));
      var settings = config.getAuthProvider().getConfig();
      var token = settings.getOrDefault("id-token", "");
      if (settings.containsKey("refresh-token") && OpenIDConnectionUtils.idTokenExpired(config)) {
        HttpClient.Factory http = new JdkHttpClientFactory();
        token =
            OpenIDConnectionUtils.resolveOIDCTokenFromAuthConfig(
                    config, settings, http.newBuilder())
                .orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                .join();
      }
      return new Issued(Credentials.bearer(token), Optional.of(CHECK_PERIOD));
    } catch (RuntimeException _) {
      throw file.refusal(
          "the id-token of the auth-provider could not be refreshed.",
          "Check idp-issuer-url and idp-certificate-authority-data, or log in again with kubectl.");
    }
  }
}
