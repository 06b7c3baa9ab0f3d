package occm.core.kubeconfig;

import static occm.core.kubeconfig.KubeconfigFile.given;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SNIHostName;
import occm.core.kubeconfig.ClientConfig.Proxy;
import occm.core.kubeconfig.ClientConfig.Server;
import occm.core.kubeconfig.Kubeconfig.Cluster;
import occm.core.net.Ip;
import occm.core.tls.MachineRoots;
import occm.core.tls.TlsSettings.Trust;

/** Reads a kubeconfig's cluster. Its messages quote no URL, since one may hold a password. */
final class ClusterEntry {

  private ClusterEntry() {}

  /** A {@code master} that is not empty replaces the cluster's server. */
  static Server read(KubeconfigFile file, String master) {
    var cluster = file.cluster();
    var server =
        given(master)
            .or(() -> given(cluster.server()))
            .orElseThrow(
                () ->
                    new KubeconfigException(
                        "The kubeconfig %s names no API server.".formatted(file.path()),
                        "Set its current-context to a context whose cluster has a server."));
    return new Server(
        urlOf(server),
        given(cluster.tlsServerName()).map(name -> checkedName(name, file)),
        given(cluster.proxyUrl()).map(url -> proxy(url, file)),
        trust(cluster, file));
  }

  static Server at(String address, Supplier<Trust> trust) {
    return new Server(urlOf(address), Optional.empty(), Optional.empty(), trust);
  }

  /** An authority wins over insecure-skip-tls-verify, and is the only one that is trusted. */
  private static Supplier<Trust> trust(Cluster cluster, KubeconfigFile file) {
    var authority =
        file.pem(
            "certificate-authority",
            cluster.certificateAuthority(),
            cluster.certificateAuthorityData());
    if (authority.isPresent()) {
      return () -> new Trust.Authorities(authority.get().get());
    }
    var fixed =
        Boolean.TRUE.equals(cluster.insecureSkipTlsVerify())
            ? new Trust.Anyone()
            : MachineRoots.read();
    return () -> fixed;
  }

  private static URI urlOf(String server) {
    return parse(
            (server.contains("://") ? "" : "https://") + server + (server.endsWith("/") ? "" : "/"))
        .filter(url -> List.of("http", "https").contains(url.getScheme()))
        .filter(
            url -> url.getUserInfo() == null && url.getQuery() == null && url.getFragment() == null)
        .orElseThrow(
            () ->
                new KubeconfigException(
                    "The API server's address is not a URL.",
                    "Write it as https://HOST:PORT in --master or as the kubeconfig's server."));
  }

  private static Proxy proxy(String text, KubeconfigFile file) {
    var url =
        parse(text)
            .filter(parsed -> "http".equalsIgnoreCase(parsed.getScheme()))
            .orElseThrow(
                () ->
                    file.refusal(
                        "proxy-url is not an http:// URL, and socks5 and https proxies are not supported.",
                        "Write it as http://HOST:PORT. TLS to the API server passes through such a proxy."));
    return new Proxy(
        url.getHost(), url.getPort() < 0 ? 80 : url.getPort(), given(url.getUserInfo()));
  }

  private static String checkedName(String name, KubeconfigFile file) {
    try {
      return Ip.parse(name).isPresent() ? name : new SNIHostName(name).getAsciiName();
    } catch (IllegalArgumentException _) {
      throw file.refusal(
          "tls-server-name is not a host name.", "Give a name from the API server's certificate.");
    }
  }

  private static Optional<URI> parse(String url) {
    try {
      return Optional.of(new URI(url))
          .filter(parsed -> parsed.getHost() != null && parsed.getPort() <= 65_535);
    } catch (URISyntaxException _) {
      return Optional.empty();
    }
  }
}
