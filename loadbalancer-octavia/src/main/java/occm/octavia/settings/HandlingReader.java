package occm.octavia.settings;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import occm.octavia.model.spec.Handling;
import occm.octavia.model.tls.SecretUse;
import occm.octavia.model.tls.Tls;
import occm.octavia.settings.value.Proxy;

/**
 * Reads what is done to one port's connections. An annotation without a suffix passes over a port
 * that it does not fit; one with a suffix is an error there.
 *
 * @param applied collects the settings that took effect on this port
 */
record HandlingReader(Resolver resolver, NamedPort port, Set<Setting<?>> applied) {
  static final List<Setting<?>> NEED_TLS =
      List.of(
          Annotations.CLIENT_CA_SECRET,
          Annotations.SNI_REFS,
          Annotations.TLS_VERSIONS,
          Annotations.TLS_CIPHERS,
          Annotations.ALPN_PROTOCOLS,
          Annotations.BACKEND_TLS);
  private static final List<Setting<?>> ALL =
      Stream.concat(
              NEED_TLS.stream(),
              Stream.of(
                  Annotations.TLS_REF,
                  Annotations.FORWARDED_FOR,
                  Annotations.FORWARDED_PORT,
                  Annotations.FORWARDED_PROTO,
                  Annotations.PROXY_PROTOCOL,
                  Annotations.TLS_SECRETS,
                  Annotations.BACKEND_CA_SECRET,
                  Annotations.BACKEND_CA))
          .toList();
  private static final String NOT_TCP = "is not TCP";
  private static final String NO_TLS = "has no tls-secrets or default-tls-container-ref";

  private static final String NO_BACKEND_TLS = "has no backend-tls";

  Handling read() {
    var secrets =
        getIf(port.isTcp(), Annotations.TLS_SECRETS, NOT_TCP).stream()
            .distinct()
            .map(name -> standIn(SecretUse.Kind.TLS, name))
            .toList();
    var certificate =
        either(
            Annotations.TLS_SECRETS,
            secrets.stream().findFirst().orElse(""),
            Annotations.TLS_REF,
            getIf(port.isTcp(), Annotations.TLS_REF, NOT_TCP));
    var headers = new TreeMap<String, Setting<Boolean>>();
    headers.put(Handling.FORWARDED_FOR, Annotations.FORWARDED_FOR);
    headers.put(Handling.FORWARDED_PORT, Annotations.FORWARDED_PORT);
    headers.put(Handling.FORWARDED_PROTO, Annotations.FORWARDED_PROTO);
    headers.values().removeIf(setting -> !getIf(port.isTcp(), setting, NOT_TCP));
    var proxy = getIf(port.isTcp(), Annotations.PROXY_PROTOCOL, NOT_TCP);
    refuseWithProxy(Annotations.FORWARDED_FOR);
    refuseWithProxy(Annotations.FORWARDED_PORT);
    boolean secure = !certificate.isEmpty();
    var tls =
        new Tls(
            certificate,
            Stream.concat(
                    getIf(secure, Annotations.SNI_REFS, NO_TLS).stream(),
                    secrets.stream().skip(1).filter(_ -> secrets.contains(certificate)))
                .toList(),
            getIf(secure, Annotations.TLS_VERSIONS, NO_TLS),
            getIf(secure, Annotations.TLS_CIPHERS, NO_TLS),
            getIf(secure, Annotations.ALPN_PROTOCOLS, NO_TLS),
            standIn(SecretUse.Kind.CA, getIf(secure, Annotations.CLIENT_CA_SECRET, NO_TLS)));
    boolean backendTls =
        getIf(
            secure || (port.isTcp() && resolver.isSuffixed(Annotations.BACKEND_TLS)),
            Annotations.BACKEND_TLS,
            NOT_TCP);
    return handling(
        tls,
        List.copyOf(headers.keySet()),
        proxy,
        backendTls,
        either(
            Annotations.BACKEND_CA_SECRET,
            standIn(
                SecretUse.Kind.CA,
                getIf(backendTls, Annotations.BACKEND_CA_SECRET, NO_BACKEND_TLS)),
            Annotations.BACKEND_CA,
            getIf(backendTls, Annotations.BACKEND_CA, NO_BACKEND_TLS)));
  }

  private static String standIn(SecretUse.Kind kind, String name) {
    return name.isEmpty() ? "" : new SecretUse(kind, name).standIn();
  }

  /**
   * Of a Secret and a reference, the one for this port wins, and then the annotation over
   * cloud.conf.
   */
  private String either(
      Setting<?> bySecret, String secret, Setting<?> byReference, String reference) {
    if (SecretUse.of(reference).isPresent()) {
      resolver.findings.reject(resolver.nameOf(byReference), reference, "a Barbican reference");
      return secret;
    }
    if (secret.isEmpty() || reference.isEmpty()) {
      return secret + reference;
    }
    if (resolver.isAnnotated(byReference)
        && resolver.isSuffixed(bySecret) == resolver.isSuffixed(byReference)) {
      resolver.findings.conflict(
          "%s and %s are both set."
              .formatted(resolver.nameOf(bySecret), resolver.nameOf(byReference)),
          "Remove one of them.");
    }
    return resolver.isSuffixed(byReference) && !resolver.isSuffixed(bySecret) ? reference : secret;
  }

  /**
   * Upstream overlooks values such as {@code True}, and applies its settings to UDP and SCTP too.
   * Empty if that makes no difference, or if the user has asked for more than upstream knows.
   */
  Optional<Handling> readAsUpstream(Handling ours) {
    if (ALL.stream()
        .anyMatch(
            setting ->
                resolver.isSuffixed(setting)
                    || resolver.hasDefault(setting)
                    || (setting.is(Setting.Trait.EXTENSION) && applied.contains(setting)))) {
      return Optional.empty();
    }
    boolean forwardedFor =
        resolver.get(Annotations.FORWARDED_FOR) && !resolver.isRespelt(Annotations.FORWARDED_FOR);
    var proxy =
        resolver.isRespelt(Annotations.PROXY_PROTOCOL)
            ? Proxy.OFF
            : resolver.get(Annotations.PROXY_PROTOCOL);
    var tls = Tls.of(resolver.get(Annotations.TLS_REF));
    return Optional.of(
            handling(
                tls, forwardedFor ? List.of(Handling.FORWARDED_FOR) : List.of(), proxy, false, ""))
        .filter(theirs -> !theirs.equals(ours));
  }

  private Handling handling(
      Tls tls, List<String> headers, Proxy proxy, boolean backendTls, String backendCa) {
    var protocol = tls.isOn() || !headers.isEmpty() ? "HTTP" : port.key().protocol().name();
    var poolProtocol =
        switch (proxy) {
          case V1 -> "PROXY";
          case V2 -> "PROXYV2";
          case OFF -> protocol;
        };
    var listener = tls.isOn() ? "TERMINATED_HTTPS" : protocol;
    return new Handling(listener, poolProtocol, tls, headers, backendTls, backendCa);
  }

  /** HAProxy adds these headers only for an HTTP pool, and a PROXY pool is none. */
  private void refuseWithProxy(Setting<Boolean> header) {
    if (!resolver.get(header) || resolver.get(Annotations.PROXY_PROTOCOL) == Proxy.OFF) {
      return;
    }
    var name = resolver.nameOf(header);
    var proxy = resolver.nameOf(Annotations.PROXY_PROTOCOL);
    if (!resolver.isSuffixed(header) && !resolver.isSuffixed(Annotations.PROXY_PROTOCOL)) {
      resolver.findings.reject(name, "true", "false while " + proxy + " is on");
    } else if (port.isTcp()) {
      resolver.findings.conflict(
          "%s and %s are both on for the port %s.".formatted(name, proxy, port),
          "Set %1$s.%2$d or proxy-protocol.%2$d to \"false\"."
              .formatted(header.shortName(), port.key().port()));
    }
  }

  /** The default, unless the setting {@code fits} this port. */
  private <T> T getIf(boolean fits, Setting<T> setting, String otherwise) {
    var value = resolver.get(setting);
    if (value.equals(setting.fallback)) {
      return value;
    }
    if (fits) {
      applied.add(setting);
    } else if (resolver.isSuffixed(setting) && !port.sharesNumberWithTcp()) {
      resolver.findings.conflict(
          "%s is set, but the port %s %s.".formatted(resolver.nameOf(setting), port, otherwise),
          "Remove the annotation, or change the port.");
    }
    return fits ? value : setting.fallback;
  }
}
