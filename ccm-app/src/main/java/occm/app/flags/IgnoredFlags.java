package occm.app.flags;

import static occm.app.flags.FlagTypes.DURATION;
import static occm.app.flags.FlagTypes.GATES;
import static occm.core.settings.ValueType.FLAG_BOOLEAN;
import static occm.core.settings.ValueType.TEXT;

import java.util.List;
import java.util.stream.Stream;
import occm.core.settings.ValueType;

/** Flags that are accepted, so that existing manifests work, and that change nothing. */
final class IgnoredFlags {
  static final FlagGroup RETIRED =
      group("Old flags, which upstream now refuses", of(TEXT, "address", "port"));

  static final List<FlagGroup> GROUPS =
      List.of(
          group(
              "Without effect upstream too",
              of(FLAG_BOOLEAN, "allocate-node-cidrs", "allow-untagged-cloud"),
              of(TEXT, "cidr-allocator-type", "external-cloud-volume-plugin"),
              of(DURATION, "node-sync-period")),
          group("Feature gates, whatever their names", of(GATES, "feature-gates")),
          group(
              "Tuning and profiling of the Go program",
              of(DURATION, "controller-start-interval", "min-resync-period"),
              of(TEXT, "kube-api-content-type"),
              of(FLAG_BOOLEAN, "contention-profiling", "profiling")),
          group(
              "Serving",
              of(
                  FLAG_BOOLEAN,
                  "disable-http2-serving",
                  "permit-address-sharing",
                  "permit-port-sharing"),
              of(
                  TEXT,
                  "http2-max-streams-per-connection",
                  "tls-curve-preferences",
                  "tls-sni-cert-key")),
          group(
              "Delegation",
              of(FLAG_BOOLEAN, "authentication-tolerate-lookup-failure"),
              of(
                  DURATION,
                  "authentication-token-webhook-cache-ttl",
                  "authorization-webhook-cache-authorized-ttl",
                  "authorization-webhook-cache-unauthorized-ttl")),
          group(
              "Front proxy",
              of(
                  TEXT,
                  "requestheader-allowed-names",
                  "requestheader-client-ca-file",
                  "requestheader-extra-headers-prefix",
                  "requestheader-group-headers",
                  "requestheader-uid-headers",
                  "requestheader-username-headers")),
          group(
              "Webhooks, of which there are none",
              of(
                  TEXT,
                  "webhooks",
                  "webhook-bind-address",
                  "webhook-cert-dir",
                  "webhook-secure-port",
                  "webhook-tls-cert-file",
                  "webhook-tls-cipher-suites",
                  "webhook-tls-curve-preferences",
                  "webhook-tls-min-version",
                  "webhook-tls-private-key-file",
                  "webhook-tls-sni-cert-key"),
              of(FLAG_BOOLEAN, "webhook-disable-http2-serving")),
          group(
              "klog",
              of(DURATION, "log-flush-frequency"),
              of(TEXT, "log-text-info-buffer-size", "vmodule"),
              of(FLAG_BOOLEAN, "log-text-split-stream")),
          RETIRED);

  private IgnoredFlags() {}

  private static FlagGroup of(ValueType<?> type, String... names) {
    return new FlagGroup(
        "", Stream.of(names).<Flag<?>>map(name -> new Flag<>(name, type, "", "")).toList());
  }

  private static FlagGroup group(String title, FlagGroup... parts) {
    return new FlagGroup(title, flagsOf(List.of(parts)));
  }

  static List<Flag<?>> flagsOf(List<FlagGroup> groups) {
    return groups.stream().flatMap(group -> group.flags().stream()).toList();
  }
}
