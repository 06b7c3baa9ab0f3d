package occm.openstack.transport;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.kubeconfig.Credentials;
import occm.core.net.Cidr;
import occm.core.net.Ip;
import occm.openstack.config.ConfigException;

/** HTTP_PROXY, HTTPS_PROXY and NO_PROXY, with the meaning that they have for Go programs. */
final class Proxies extends ProxySelector {
  private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[^:]*):(\\d+)");

  private final Optional<URI> forHttp;
  private final Optional<URI> forHttps;
  private final List<String> exemptions;

  Proxies(Map<String, String> environment) {
    forHttp = proxy(environment, "HTTP_PROXY");
    forHttps = proxy(environment, "HTTPS_PROXY");
    exemptions =
        Stream.of(variable(environment, "NO_PROXY").toLowerCase(Locale.ROOT).split("[,\\s]+"))
            .filter(entry -> !entry.isEmpty())
            .toList();
  }

  @Override
  public List<Proxy> select(URI target) {
    return List.of(
        proxyFor(target)
            .map(proxy -> InetSocketAddress.createUnresolved(proxy.getHost(), port(proxy)))
            .map(address -> new Proxy(Proxy.Type.HTTP, address))
            .orElse(Proxy.NO_PROXY));
  }

  @Override
  public void connectFailed(URI target, SocketAddress proxy, IOException failure) {
    // There is no other proxy to turn to, and the request reports the failure.
  }

  Optional<String> authorization(URI target) {
    return proxyFor(target)
        .map(URI::getUserInfo)
        .map(user -> user.contains(":") ? user : user + ":")
        .map(Credentials::basic);
  }

  private Optional<URI> proxyFor(URI target) {
    return (isHttps(target) ? forHttps : forHttp).filter(_ -> !isExempt(target));
  }

  private boolean isExempt(URI target) {
    var host = unbracketed(target.getHost().toLowerCase(Locale.ROOT));
    return host.equals("localhost")
        || Ip.parse(host).filter(ip -> ip.address().isLoopback()).isPresent()
        || exemptions.stream().anyMatch(entry -> exempts(entry, host, port(target)));
  }

  private static boolean exempts(String entry, String host, int port) {
    var withPort = WITH_PORT.matcher(entry);
    if (withPort.matches() && !withPort.group(2).equals(Integer.toString(port))) {
      return false;
    }
    var name = unbracketed(withPort.matches() ? withPort.group(1) : entry);
    var ip = Ip.parse(host);
    if (ip.isPresent()) {
      return name.equals("*")
          || ip.equals(Ip.parse(name))
          || Cidr.parse(name).filter(range -> range.contains(ip.get())).isPresent();
    }
    var domain = name.startsWith("*.") ? name.substring(1) : name;
    return name.equals("*")
        || host.equals(domain)
        || host.endsWith(domain.startsWith(".") ? domain : "." + domain);
  }

  private static Optional<URI> proxy(Map<String, String> environment, String name) {
    var text = variable(environment, name);
    if (text.isEmpty()) {
      return Optional.empty();
    }
    try {
      var uri = new URI(text.contains("://") ? text : "http://" + text).parseServerAuthority();
      if ("http".equalsIgnoreCase(uri.getScheme())
          && uri.getHost() != null
          && uri.getPort() <= 0xffff) {
        return Optional.of(uri);
      }
    } catch (URISyntaxException _) {
      // Its message would quote the proxy's password.
    }
    throw new ConfigException(
        name + " is not the address of an HTTP proxy.",
        "Write http://HOST:PORT or http://USER:PASSWORD@HOST:PORT; https and socks5 proxies are not supported.");
  }

  private static String variable(Map<String, String> environment, String name) {
    var value = environment.getOrDefault(name, "");
    return (value.isEmpty() ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "") : value)
        .strip();
  }

  private static int port(URI uri) {
    return uri.getPort() >= 0 ? uri.getPort() : isHttps(uri) ? 443 : 80;
  }

  private static boolean isHttps(URI uri) {
    return "https".equalsIgnoreCase(uri.getScheme());
  }

  private static String unbracketed(String host) {
    return host.startsWith("[") && host.endsWith("]") ? host.substring(1, host.length() - 1) : host;
  }
}
