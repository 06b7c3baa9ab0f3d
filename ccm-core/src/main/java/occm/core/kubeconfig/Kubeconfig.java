package occm.core.kubeconfig;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a kubeconfig that are used. Several hold secrets, so none of these records is ever
 * printed.
 */
record Kubeconfig(
    @JsonProperty("current-context") @Nullable String currentContext,
    @Nullable List<NamedContext> contexts,
    @Nullable List<NamedCluster> clusters,
    @Nullable List<NamedUser> users) {

  record NamedContext(@Nullable String name, @Nullable Context context) {}

  record NamedCluster(@Nullable String name, @Nullable Cluster cluster) {}

  record NamedUser(@Nullable String name, @Nullable AuthInfo user) {}

  record Context(@Nullable String cluster, @Nullable String user) {}

  record Cluster(
      @Nullable String server,
      @JsonProperty("tls-server-name") @Nullable String tlsServerName,
      @JsonProperty("proxy-url") @Nullable String proxyUrl,
      @JsonProperty("insecure-skip-tls-verify") @Nullable Boolean insecureSkipTlsVerify,
      @JsonProperty("certificate-authority") @Nullable String certificateAuthority,
      @JsonProperty("certificate-authority-data") @Nullable String certificateAuthorityData,
      @Nullable List<Extension> extensions) {}

  record Extension(@Nullable String name, @Nullable Object extension) {}

  record AuthInfo(
      @JsonProperty("client-certificate") @Nullable String clientCertificate,
      @JsonProperty("client-certificate-data") @Nullable String clientCertificateData,
      @JsonProperty("client-key") @Nullable String clientKey,
      @JsonProperty("client-key-data") @Nullable String clientKeyData,
      @Nullable String token,
      @Nullable String tokenFile,
      @Nullable String username,
      @Nullable String password,
      @Nullable String as,
      @JsonProperty("as-uid") @Nullable String asUid,
      @JsonProperty("as-groups") @Nullable List<String> asGroups,
      @JsonProperty("as-user-extra") @Nullable Map<String, List<String>> asUserExtra,
      @JsonProperty("auth-provider") @Nullable AuthProvider authProvider,
      @Nullable Exec exec) {}

  record AuthProvider(@Nullable String name, @Nullable Map<String, String> config) {}

  record Exec(
      @Nullable String apiVersion,
      @Nullable String command,
      @Nullable List<String> args,
      @Nullable List<Variable> env,
      @Nullable String installHint,
      @Nullable String interactiveMode,
      @Nullable Boolean provideClusterInfo) {}

  record Variable(@Nullable String name, @Nullable String value) {}
}
