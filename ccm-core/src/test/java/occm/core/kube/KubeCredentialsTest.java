package occm.core.kube;

import static occm.core.kube.KubeconfigFolder.readNode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import occm.core.kube.StubApiServer.Request;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each kind of user in a kubeconfig sends. */
@Timeout(60)
class KubeCredentialsTest {
  private static final String VERSION = "client.authentication.k8s.io/v1";

  private final ManualTime time = new ManualTime();
  private final StubApiServer server = new StubApiServer();
  private final String cluster = "server: '" + server.url() + "'";
  private KubeconfigFolder folder;

  @BeforeEach
  void makeFolder(@TempDir Path path) {
    folder = new KubeconfigFolder(path, time);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private KubeClient client(String user) throws IOException {
    return folder.connect(cluster, user).client();
  }

  private String authorizationOf(KubeClient client) {
    server.thenFailure(404, "absent");
    readNode(client);
    return server.requests.getLast().authorization();
  }

  private void reject(KubeClient client) {
    server.thenFailure(401, "Unauthorized");
    assertThatThrownBy(() -> readNode(client)).hasMessageContaining("rejected the credentials");
  }

  private KubeClient plugin(String script, String moreKeys) throws IOException {
    folder.write("plugin", "#!/bin/sh\ncd \"${0%/*}\"\n" + script).toFile().setExecutable(true);
    return client("exec: {apiVersion: " + VERSION + ", command: ./plugin, " + moreKeys + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "token: inline | Bearer inline",
        "token: inline, tokenFile: token | Bearer filed",
        "token: inline, tokenFile: absent | Bearer inline",
        "token: inline, tokenFile: '', client-certificate: '', exec: {command: absent} | Bearer inline",
        "username: me, password: 'a:b' | Basic bWU6YTpi",
        "auth-provider: {name: oidc, config: {id-token: id}} | Bearer id",
        "<<: {token: merged} | Bearer merged",
        "token: 007 | Bearer 007",
        "token: 1e3 | Bearer 1e3",
        "token: 1.10 | Bearer 1.10",
        "token: 1.25 | Bearer 1.25",
        "token: 0x1F | Bearer 0x1F",
        "token: True | Bearer True",
        "token: 123456789012345678901 | Bearer 123456789012345678901",
        "token: null |"
      })
  void credentialsHaveKubectlsPrecedence(String user, String header) throws IOException {
    folder.write("token", "filed\n");

    assertThat(authorizationOf(client(user))).isEqualTo(header);
  }

  @Test
  void aTokenFileIsFollowed() throws IOException {
    folder.write("token", "old");
    var client = client("tokenFile: token");

    assertThat(authorizationOf(client)).isEqualTo("Bearer old");
    folder.write("token", "new");
    assertThat(authorizationOf(client)).isEqualTo("Bearer new");
  }

  @Test
  void aRejectedTokenIsReplacedFromTheKubeconfigUnlessThatNowNamesAnotherServer()
      throws IOException {
    var client = client("token: old");

    folder.kubeconfig(cluster, "token: new");
    assertThat(authorizationOf(client)).isEqualTo("Bearer old");
    reject(client);
    assertThat(authorizationOf(client)).isEqualTo("Bearer new");
    folder.kubeconfig("server: 'https://127.0.0.1:1'", "token: foreign");
    reject(client);
    assertThat(authorizationOf(client)).isEqualTo("Bearer new");
  }

  @Test
  void impersonationGoesWithTheUsersOwnRequestsOnly() throws IOException {
    var connection =
        folder.connect(
            cluster,
            "token: t, as: bob, as-uid: '7', as-groups: [a, b], as-user-extra: {example.org/team: [x]}");
    server.then(200, "{'kind':'ServiceAccount','apiVersion':'v1'}");
    server.then(
        201,
        "{'kind':'TokenRequest','apiVersion':'authentication.k8s.io/v1','spec':{'expirationSeconds':600},'status':{'token':'own'}}");

    assertThat(authorizationOf(connection.clientAs("x", () -> {}))).isEqualTo("Bearer own");

    var headers = server.requests.getFirst().headers();
    assertThat(List.of("User", "Uid", "Group", "Extra-example.org%2Fteam"))
        .map(name -> headers.get("Impersonate-" + name))
        .containsExactly(List.of("bob"), List.of("7"), List.of("a", "b"), List.of("x"));
    assertThat(server.requests.getLast().headers().get("Impersonate-User")).isNull();
  }

  @Test
  void anExpiredOidcTokenIsRefreshedAtItsIssuer() throws Exception {
    var authority =
        Base64.getEncoder()
            .encodeToString(
                Certified.forName("issuer").certificate().getBytes(StandardCharsets.UTF_8));
    server
        .then(200, "{'token_endpoint':'" + server.url() + "/token'}")
        .then(200, "{'id_token':'fresh','refresh_token':'next'}");

    var client =
        client(
            "auth-provider: {name: oidc, config: {id-token: stale, refresh-token: first, client-id: c, idp-issuer-url: '%s', idp-certificate-authority-data: '%s'}}"
                .formatted(server.url(), authority));

    assertThat(authorizationOf(client)).isEqualTo("Bearer fresh");
    assertThat(server.requests.get(1).body()).contains("refresh_token=first");
    assertThat(folder.path().resolve("kubeconfig"))
        .content()
        .contains("{id-token: \"fresh\", refresh-token: \"next\", client-id: c,");
  }

  @Test
  void anOidcTokenFollowsTheKubeconfigUnlessThatNowNamesAnotherServer() throws IOException {
    var user = "auth-provider: {name: oidc, config: {id-token: %s}}";
    var client = client(user.formatted("old"));
    folder.kubeconfig(cluster, user.formatted("new"));
    assertThat(authorizationOf(client)).isEqualTo("Bearer new");

    folder.kubeconfig("server: 'https://127.0.0.1:1'", user.formatted("foreign"));
    time.advance(Duration.ofMinutes(1));
    assertThat(authorizationOf(client)).isEqualTo("Bearer new");
  }

  @Test
  void anOidcTokenIsUsedUntilItExpiresAndAFailedRefreshQuotesNothing() throws Exception {
    var claims = "{\"exp\": %d}".formatted(time.instant().plusSeconds(600).getEpochSecond());
    var token =
        "e30."
            + Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(claims.getBytes(StandardCharsets.UTF_8))
            + ".c2ln";
    var client =
        client(
            "auth-provider: {name: oidc, config: {id-token: %s, refresh-token: hunter2, client-id: c, client-secret: s, idp-issuer-url: '%s'}}"
                .formatted(token, server.url()));
    assertThat(authorizationOf(client)).isEqualTo("Bearer " + token);

    time.advance(Duration.ofMinutes(10));
    server
        .then(200, "{'token_endpoint':'" + server.url() + "/token'}")
        .then(400, "hunter2 is no JSON");

    assertThatThrownBy(() -> readNode(client))
        .hasMessageContaining("could not be refreshed")
        .hasMessageNotContaining("hunter2");
    assertThat(server.requests.getLast().authorization()).isEqualTo("Basic Yzpz");
  }

  @Test
  void aPluginRunsAgainOnlyWhenItsTokenExpiresOrIsRejected() throws IOException {
    var client =
        plugin(
            """
        printf x >>runs; echo 'a harmless warning' >&2
        echo '{"apiVersion": "%s", "status": {"token": "'$(cat runs)'", "expirationTimestamp": "2026-01-01T02:00:00+01:00"}}'
        """
                .formatted(VERSION),
            "");

    IntStream.range(0, 2).forEach(_ -> authorizationOf(client));
    reject(client);
    authorizationOf(client);
    time.advance(Duration.ofHours(1));
    authorizationOf(client);

    assertThat(server.requests)
        .extracting(Request::authorization)
        .containsExactly("Bearer x", "Bearer x", "Bearer x", "Bearer xx", "Bearer xxx");
  }

  @Test
  void aPluginGetsItsArgumentsAsWrittenAndTheClusterIfItAsks() throws IOException {
    var client =
        plugin(
            """
        printf '%%s\\n' "$@" "$NAME" "$KUBERNETES_EXEC_INFO" >seen
        echo '{"apiVersion": "%s", "status": {"token": "t"}}'
        """
                .formatted(VERSION),
            "args: ['$HOME; a b', ''], env: [{name: NAME, value: v}], provideClusterInfo: true");

    authorizationOf(client);

    assertThat(Files.readAllLines(folder.path().resolve("seen")))
        .containsExactly(
            "$HOME; a b",
            "",
            "v",
            "{'apiVersion':'%s','kind':'ExecCredential','spec':{'interactive':false,'cluster':{'server':'%s'}}}"
                .formatted(VERSION, server.url())
                .replace('\'', '"'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "echo hunter2; echo 'log in first' >&2; exit 3 | exited with 3, and said: \"log in first\"",
        "echo hunter2 | is not an ExecCredential",
        "echo '{\"status\": {\"token\": \"hunter2\"}}' | does not have the apiVersion",
        "echo '{\"apiVersion\": \"client.authentication.k8s.io/v1\"}' | neither a token nor a certificate"
      })
  void aFailingPluginIsExplainedWithoutItsOutput(String script, String message) throws IOException {
    var client = plugin(script, "");

    assertThatThrownBy(() -> readNode(client))
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
    assertThat(server.requests).isEmpty();
  }

  @Test
  void aMissingPluginShowsItsInstallHint() throws IOException {
    var client =
        client(
            "exec: {apiVersion: " + VERSION + ", command: ./absent, installHint: Ask the admin.}");

    assertThatThrownBy(() -> readNode(client))
        .hasMessageEndingWith("absent cannot be run. Ask the admin.");
  }
}
