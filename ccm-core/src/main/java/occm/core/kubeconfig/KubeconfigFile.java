package occm.core.kubeconfig;

import static java.util.Objects.requireNonNullElse;

import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import occm.core.kubeconfig.Kubeconfig.AuthInfo;
import occm.core.kubeconfig.Kubeconfig.Cluster;
import occm.core.kubeconfig.Kubeconfig.Context;
import occm.core.kubeconfig.Kubeconfig.NamedCluster;
import occm.core.kubeconfig.Kubeconfig.NamedContext;
import occm.core.kubeconfig.Kubeconfig.NamedUser;
import occm.core.text.Printable;
import occm.core.tls.Pem;
import org.jspecify.annotations.Nullable;

/** The entries that a kubeconfig's current context names. */
final class KubeconfigFile {
  private final Path path;
  private final Kubeconfig config;
  private final Context context;

  private KubeconfigFile(Path path, Kubeconfig config) {
    this.path = path;
    this.config = config;
    this.context =
        given(config.currentContext())
            .map(name -> required("context", name, config.contexts(), NamedContext::name))
            .map(NamedContext::context)
            .orElseGet(() -> KubeconfigYaml.empty(Context.class));
  }

  static KubeconfigFile read(Path path) {
    return new KubeconfigFile(path, KubeconfigYaml.parse(path));
  }

  /** As in kubectl, an empty value is an unset one. */
  static Optional<String> given(@Nullable String value) {
    return Optional.ofNullable(value).filter(text -> !text.isEmpty());
  }

  Path path() {
    return path;
  }

  Cluster cluster() {
    return given(context.cluster())
        .map(name -> required("cluster", name, config.clusters(), NamedCluster::name))
        .map(NamedCluster::cluster)
        .orElseGet(() -> KubeconfigYaml.empty(Cluster.class));
  }

  /**
   * A server without TLS, such as kubectl proxy, takes no credentials, so its user may be absent.
   */
  AuthInfo user(boolean mustExist) {
    return given(context.user())
        .flatMap(
            name ->
                mustExist
                    ? Optional.of(required("user", name, config.users(), NamedUser::name))
                    : find("user", name, config.users(), NamedUser::name))
        .map(NamedUser::user)
        .orElseGet(() -> KubeconfigYaml.empty(AuthInfo.class));
  }

  /** A relative path starts at the kubeconfig's folder. */
  Path resolve(String key, String file) {
    try {
      return path.toAbsolutePath().resolveSibling(file);
    } catch (InvalidPathException _) {
      throw refusal(key + " is not a path.", "Correct it.");
    }
  }

  /** The PEM text in {@code KEY-data}, or else in the file that {@code KEY} names. */
  Optional<Supplier<Pem>> pem(String key, @Nullable String file, @Nullable String data) {
    return given(data)
        .map(base64 -> new Pem(key + "-data", decode(key + "-data", base64)))
        .<Supplier<Pem>>map(pem -> () -> pem)
        .or(() -> given(file).map(name -> CredentialFiles.pem(key, resolve(key, name))));
  }

  KubeconfigException refusal(String cause, String fix) {
    return new KubeconfigException("In the kubeconfig %s, %s".formatted(path, cause), fix);
  }

  private String decode(String key, String base64) {
    try {
      return new String(
          Base64.getDecoder().decode(base64.replaceAll("\\s", "")), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException _) {
      throw refusal(key + " is not base64.", "Encode the whole PEM file, with base64 -w0.");
    }
  }

  private <T> T required(
      String kind, String name, @Nullable List<T> entries, Function<T, @Nullable String> nameOf) {
    return find(kind, name, entries, nameOf)
        .orElseThrow(
            () ->
                refusal(
                    "there is no %s named \"%s\".".formatted(kind, Printable.line(name, 100)),
                    "Add it under %ss, or correct the name.".formatted(kind)));
  }

  private <T> Optional<T> find(
      String kind, String name, @Nullable List<T> entries, Function<T, @Nullable String> nameOf) {
    var found =
        requireNonNullElse(entries, List.<T>of()).stream()
            .filter(entry -> entry != null && name.equals(nameOf.apply(entry)))
            .toList();
    if (found.size() > 1) {
      throw refusal(
          "several %ss are named \"%s\".".formatted(kind, Printable.line(name, 100)), "Keep one.");
    }
    return found.stream().findFirst();
  }
}
