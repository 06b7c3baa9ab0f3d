package occm.octavia.plan.listener;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.spec.Group;
import occm.octavia.model.spec.Handling;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.SourceRanges;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.certificate.Copies;
import occm.octavia.plan.draft.FieldTable;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.draft.Replacement;
import occm.octavia.plan.draft.TagEditor;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Octavia.Kind;

/** The field table of a listener. Fields that are not listed here are left as they are. */
public record ListenerFields(PlanInput input, ListenerSpec spec) {
  /** Omits X-Forwarded-For, which upstream sets without a marking tag. */
  private static final List<String> OPTIONAL_HEADERS =
      List.of(Handling.FORWARDED_PORT, Handling.FORWARDED_PROTO);

  /** For a listener that does not exist yet. */
  public FieldTable<Listener> table() {
    return table(Listener::tags);
  }

  public FieldTable<Listener> table(Function<Listener, List<String>> tags) {
    var table =
        new FieldTable<>(Listener::tags)
            .fixed("protocol", spec.protocol())
            .fixed("protocol_port", spec.port())
            .disabledIf(new Replacement(input).wasDisabled(Kind.LISTENER, spec.key()));
    if (input.can(Feature.ALLOWED_CIDRS)) {
      addRanges(table);
    }
    table.merged(
        "insert_headers",
        headers(Map.of(), List.of()),
        Listener::insertHeaders,
        found -> headers(found.insertHeaders(), found.tags()));
    if (input.can(Feature.TIMEOUTS)) {
      var timeouts = spec.tuning().timeouts();
      table
          .managed("timeout_client_data", timeouts.clientData(), Listener::timeoutClientData)
          .managed("timeout_member_data", timeouts.memberData(), Listener::timeoutMemberData)
          .managed(
              "timeout_member_connect", timeouts.memberConnect(), Listener::timeoutMemberConnect)
          .managed("timeout_tcp_inspect", timeouts.tcpInspect(), Listener::timeoutTcpInspect);
    }
    var tls = new Copies(input).resolved(spec.handling()).tls();
    table
        .managed("connection_limit", spec.tuning().connectionLimit(), Listener::connectionLimit)
        .managed("default_tls_container_ref", tls.certificate(), Listener::defaultTlsContainerRef)
        .optional(
            "sni_container_refs",
            tls.sniCertificates(),
            one -> sorted(one.sniContainerRefs()),
            List.of())
        .optional("tls_versions", tls.versions(), one -> sorted(one.tlsVersions()), null)
        .optional("tls_ciphers", tls.ciphers(), Listener::tlsCiphers, null)
        .optional("alpn_protocols", tls.alpnProtocols(), Listener::alpnProtocols, null)
        .optional(
            "client_ca_tls_container_ref", tls.clientCa(), Listener::clientCaTlsContainerRef, null)
        .optional(
            "client_authentication",
            tls.clientCa().isEmpty() ? "" : "MANDATORY",
            Listener::clientAuthentication,
            "NONE");
    var headerMarks =
        OPTIONAL_HEADERS.stream().filter(spec.handling().headers()::contains).map(Tags::marking);
    var groupMark =
        input
            .group()
            .filter(_ -> input.target().filter(Claim::isGuest).isPresent())
            .map(Group::tag);
    var marks = Stream.concat(headerMarks, groupMark.stream()).toList();
    return table
        .tagged(new TagEditor(input).ofNewListener(spec), tags, marks)
        .merged(
            "name", spec.name(), Listener::name, one -> input.names().underThisCluster(one.name()));
  }

  private void addRanges(FieldTable<Listener> table) {
    var families = input.spec().vipFamilies();
    var allowed = spec.sourceRanges().of(families);
    // Upstream writes "everyone" as a range, and would write it again after a rollback. A VIP with
    // security groups of its own refuses any range.
    boolean omit =
        spec.sourceRanges().admitsEveryone(families)
            && input
                .staying()
                .filter(claim -> !claim.loadBalancer().vipSgIds().isEmpty())
                .isPresent();
    var ranges = omit ? List.<String>of() : allowed.stream().map(Cidr::toString).toList();
    table.merged(
        "allowed_cidrs",
        ranges,
        Listener::allowedCidrs,
        found -> allows(found, allowed) ? found.allowedCidrs() : ranges);
  }

  /** Compares ranges in any order and spelling. A listener without ranges allows everyone. */
  private boolean allows(Listener listener, List<Cidr> wanted) {
    var actual =
        listener.allowedCidrs().stream().flatMap(text -> Cidr.parse(text).stream()).toList();
    return Set.copyOf(new SourceRanges(actual).orEveryone(input.spec().vipFamilies()))
        .equals(Set.copyOf(wanted));
  }

  /** Headers that an operator added stay. */
  private Map<String, String> headers(Map<String, String> actual, List<String> tags) {
    var headers = new TreeMap<>(actual);
    for (var name : Handling.HEADERS) {
      boolean wanted = spec.handling().headers().contains(name);
      boolean ours =
          wanted || !OPTIONAL_HEADERS.contains(name) || tags.contains(Tags.marking(name));
      if (ours && Boolean.parseBoolean(actual.get(name)) != wanted) {
        headers.compute(name, (_, _) -> wanted ? "true" : null);
      }
    }
    return headers;
  }

  private static List<String> sorted(List<String> values) {
    return values.stream().sorted().toList();
  }
}
