package occm.core.kubeconfig;

import static java.util.Objects.requireNonNullElse;
import static occm.core.kubeconfig.KubeconfigFile.given;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import occm.core.kubeconfig.CachedCredentials.Issued;
import occm.core.kubeconfig.ClientConfig.Server;
import occm.core.kubeconfig.Kubeconfig.Exec;
import occm.core.kubeconfig.Kubeconfig.Extension;
import occm.core.kubeconfig.Kubeconfig.Variable;
import occm.core.time.Timekeeper;
import occm.core.tls.Pem;
import occm.core.tls.TlsSettings.ClientCertificate;
import occm.core.tls.TlsSettings.Trust;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Speaks client-go's ExecCredential protocol. The plugin runs without a shell. */
final class ExecPlugin implements Supplier<Issued> {
  private static final List<String> VERSIONS =
      List.of("client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1");
  // Long enough for a person to log in through a browser.
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  private final KubeconfigFile file;
  private final Exec exec;
  private final Server server;
  private final Timekeeper time;
  private final List<String> command = new ArrayList<>();

  ExecPlugin(KubeconfigFile file, Exec exec, Server server, Timekeeper time) {
    this.file = file;
    this.exec = exec;
    this.server = server;
    this.time = time;
    if (given(exec.apiVersion()).filter(VERSIONS::contains).isEmpty()) {
      throw file.refusal(
          "exec.apiVersion is not known.", "Set it to " + String.join(" or ", VERSIONS) + ".");
    }
    if ("Always".equals(exec.interactiveMode())) {
      throw file.refusal(
          "exec.interactiveMode is Always, but a plugin gets no terminal here.",
          "Set it to IfAvailable or Never.");
    }
    var program =
        given(exec.command())
            .orElseThrow(() -> file.refusal("exec has no command.", "Name the plugin."));
    command.add(program.contains("/") ? file.resolve("exec.command", program).toString() : program);
    requireNonNullElse(exec.args(), List.<String>of())
        .forEach(argument -> command.add(given(argument).orElse("")));
  }

  @Override
  public Issued get() {
    var process = new ProcessBuilder(command);
    for (var variable : requireNonNullElse(exec.env(), List.<Variable>of())) {
      given(variable.name())
          .ifPresent(name -> process.environment().put(name, given(variable.value()).orElse("")));
    }
    process.environment().put("KUBERNETES_EXEC_INFO", request());
    var output = PluginProcess.run(process, TIMEOUT, given(exec.installHint()));
    try {
      return issued(JsonMapper.shared().readTree(output));
    } catch (JacksonException | DateTimeParseException _) {
      // The parser's message would quote the credentials.
      throw misbehaved("is not an ExecCredential in JSON");
    }
  }

  private String request() {
    var request =
        JsonMapper.shared()
            .createObjectNode()
            .put("apiVersion", exec.apiVersion())
            .put("kind", "ExecCredential");
    var spec = request.putObject("spec").put("interactive", false);
    if (Boolean.TRUE.equals(exec.provideClusterInfo())) {
      var entry = file.cluster();
      var url = server.url().toString();
      var cluster = spec.putObject("cluster").put("server", url.substring(0, url.length() - 1));
      server.tlsName().ifPresent(name -> cluster.put("tls-server-name", name));
      given(entry.proxyUrl()).ifPresent(proxy -> cluster.put("proxy-url", proxy));
      switch (server.trust().get()) {
        case Trust.Authorities(var pem) ->
            cluster.put("certificate-authority-data", pem.text().getBytes(StandardCharsets.UTF_8));
        case Trust.Anyone _ -> cluster.put("insecure-skip-tls-verify", true);
        case Trust.SystemRoots _ -> {}
      }
      requireNonNullElse(entry.extensions(), List.<Extension>of()).stream()
          .filter(extension -> "client.authentication.k8s.io/exec".equals(extension.name()))
          .forEach(extension -> cluster.putPOJO("config", extension.extension()));
    }
    return JsonMapper.shared().writeValueAsString(request);
  }

  private Issued issued(JsonNode answer) {
    if (!answer.path("apiVersion").asString("").equals(exec.apiVersion())) {
      throw misbehaved("does not have the apiVersion " + exec.apiVersion());
    }
    var status = answer.path("status");
    var authorization = Credentials.bearer(status.path("token").asString("")).authorization();
    var certificate =
        given(status.path("clientCertificateData").asString(""))
            .map(
                chain ->
                    new ClientCertificate(
                        new Pem("The exec plugin's clientCertificateData", chain),
                        new Pem(
                            "The exec plugin's clientKeyData",
                            status.path("clientKeyData").asString(""))));
    if (authorization.isEmpty() && certificate.isEmpty()) {
      throw misbehaved("has neither a token nor a certificate");
    }
    return new Issued(
        new Credentials(authorization, certificate),
        given(status.path("expirationTimestamp").asString(""))
            .map(end -> Duration.between(time.instant(), OffsetDateTime.parse(end).toInstant())));
  }

  private KubeconfigException misbehaved(String how) {
    return new KubeconfigException(
        "The output of the exec plugin %s %s.".formatted(command.getFirst(), how),
        "Try it with kubectl.");
  }
}
