package occm.openstack.instances;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import occm.core.model.Node;
import occm.core.model.NodeAddress;
import occm.core.net.Ip;
import occm.core.node.Lookup;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.openstack.compute.Server;
import occm.openstack.compute.Servers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the servers of Nodes. */
final class ServerFinder {
  private static final Logger LOG = LoggerFactory.getLogger(ServerFinder.class);
  private static final int MOST_DIRECT_READS = 2;
  // Roughly how many servers Nova lists for the cost of reading one.
  private static final int LISTED_PER_READ = 50;

  private final Servers servers;
  private final String region;
  private final LocalServer local;
  private volatile int projectSize;

  ServerFinder(Servers servers, String region, LocalServer local) {
    this.servers = servers;
    this.region = region;
    this.local = local;
  }

  Map<Node, Lookup<Server>> find(List<Node> nodes) {
    return each(nodes, this::find);
  }

  /**
   * The servers that Nodes may take their labels and addresses from. Where a Ready Node's server
   * was replaced, the result says so, and is not "gone".
   */
  Map<Node, Lookup<Server>> findUsable(List<Node> nodes) {
    return each(nodes, this::findUsable);
  }

  private Map<Node, Lookup<Server>> each(
      List<Node> nodes, BiFunction<Node, ServerBatch, Lookup<Server>> lookup) {
    boolean worthListing =
        nodes.size() > Math.max(MOST_DIRECT_READS, projectSize / LISTED_PER_READ);
    var batch = new ServerBatch(servers, worthListing ? listing(nodes) : Optional.empty());
    var found = new LinkedHashMap<Node, Lookup<Server>>();
    for (var node : nodes) {
      try {
        found.put(node, lookup.apply(node, batch));
      } catch (ProblemException failure) {
        found.put(node, new Lookup.Unknown<>(failure.problem()));
      }
    }
    return found;
  }

  /**
   * Keeps only the servers that a lookup may ask for, since others may have many in the project.
   */
  Optional<List<Server>> listing(List<Node> nodes) {
    var ids = new HashSet<String>();
    var names = new HashSet<String>();
    for (var node : nodes) {
      ProviderId.serverId(node, region).ifPresent(ids::add);
      ids.add(node.systemUuid().toLowerCase(Locale.ROOT));
      names.add(ServerBatch.folded(node.name()));
      names.add(ServerBatch.folded(withoutDomain(node.name())));
    }
    var seen = new AtomicInteger();
    try {
      var candidates =
          servers.ofProject(
              server -> {
                seen.incrementAndGet();
                return ids.contains(server.id())
                    || names.contains(ServerBatch.folded(server.name()));
              });
      projectSize = seen.get();
      return Optional.of(candidates);
    } catch (ProblemException failure) {
      // One broken server, or a policy, can fail the list where single reads work.
      LOG.debug("Reading servers one by one. {}", failure.getMessage());
      return Optional.empty();
    }
  }

  private Lookup<Server> findUsable(Node node, ServerBatch batch) {
    var lookup = find(node, batch);
    if (lookup instanceof Lookup.Found<Server>(var server) && server.deleted()) {
      return unmatched(
          Reason.SERVER_GONE,
          "The server %s is %s, so the Node takes nothing from it."
              .formatted(server.id(), server.status()),
          "Run openstack server restore %s before Nova reclaims it, or delete the Node."
              .formatted(server.id()));
    }
    if (lookup instanceof Lookup.Gone<Server> && node.ready()) {
      return StaleProviderId.find(node, batch)
          .<Lookup<Server>>map(stale -> new Lookup.Unmatched<>(stale.problem()))
          .orElse(lookup);
    }
    return lookup;
  }

  private Lookup<Server> find(Node node, ServerBatch batch) {
    return switch (ProviderId.parse(node.providerId())) {
      case ProviderId.Unset _ -> search(node, batch);
      case ProviderId.OfServer id when id.isIn(region) ->
          batch
              .withId(id.serverId())
              .<Lookup<Server>>map(Lookup.Found::new)
              .orElseGet(() -> absent(node, id));
      case ProviderId.OfServer id ->
          unmatched(
              Reason.PROVIDER_ID_IN_OTHER_REGION,
              "The provider ID %s is not in the configured region \"%s\", so the Node was left as it is."
                  .formatted(id, region),
              "Correct [Global] region. If that is right, register the Node again with openstack:///<server ID>, or with no provider ID.");
      case ProviderId.Foreign _, ProviderId.Malformed _ ->
          unmatched(
              Reason.INVALID_PROVIDER_ID,
              "The provider ID \"%s\" names no OpenStack server, so the Node was left as it is."
                  .formatted(node.providerId()),
              "Register the Node again with openstack:///<server ID>, or with no provider ID.");
    };
  }

  /**
   * The Node's own region may have been taken out of cloud.conf, and this one's answer says
   * nothing.
   */
  private Lookup<Server> absent(Node node, ProviderId.OfServer id) {
    var foundIn = node.labels().getOrDefault(NovaInstances.FOUND_IN_LABEL, "");
    return !id.region().isEmpty()
            || foundIn.isEmpty()
            || foundIn.equals(LabelValues.sanitise(region))
        ? new Lookup.Gone<>()
        : unmatched(
            Reason.UNKNOWN_REGION,
            "The Node's server is in region %s, which is not configured, so the Node was left as it is."
                .formatted(foundIn),
            "Add a [Region] section of that name to cloud.conf, or delete the Node.");
  }

  private Lookup<Server> search(Node node, ServerBatch batch) {
    var anyCase = batch.named(node.name());
    var exact = anyCase.stream().filter(server -> server.name().equals(node.name())).toList();
    if (exact.size() == 1) {
      return new Lookup.Found<>(exact.getFirst());
    }
    var candidates =
        batch.withSystemUuidOf(node).map(List::of).orElse(exact.isEmpty() ? anyCase : exact);
    if (candidates.isEmpty()) {
      candidates = agreeing(node, batch.named(withoutDomain(node.name())));
    }
    if (candidates.isEmpty()
        && withoutDomain(node.name()).equalsIgnoreCase(withoutDomain(local.hostName()))) {
      candidates = agreeing(node, local.serverId().get().flatMap(batch::withId).stream().toList());
    }
    return switch (candidates.size()) {
      case 1 -> new Lookup.Found<>(candidates.getFirst());
      case 0 ->
          unmatched(
              Reason.SERVER_NOT_FOUND,
              "No server in the project is named %s or has the Node's system UUID as its ID."
                  .formatted(node.name()),
              "Check the project and region in cloud.conf, or give the kubelet --provider-id=openstack:///<server ID>.");
      default ->
          unmatched(
              Reason.SERVER_AMBIGUOUS,
              "Several servers match the name %s: %s."
                  .formatted(
                      node.name(),
                      candidates.stream().map(Server::id).sorted().limit(5).collect(joining(", "))),
              "Rename all but one, or give the kubelet --provider-id=openstack:///<server ID>.");
    };
  }

  /**
   * A server that was not found by the Node's exact name must also have one of the Node's
   * addresses.
   */
  private static List<Server> agreeing(Node node, List<Server> candidates) {
    var ips =
        Stream.concat(
                node.addresses().stream().map(NodeAddress::address),
                node.providedNodeIp().stream().flatMap(text -> Arrays.stream(text.split(","))))
            .flatMap(text -> Ip.parse(text).stream())
            .collect(toSet());
    return candidates.stream().filter(server -> server.hasAnyOf(ips)).toList();
  }

  private static String withoutDomain(String name) {
    return name.split("\\.", 2)[0];
  }

  private static Lookup<Server> unmatched(Reason reason, String cause, String fix) {
    return new Lookup.Unmatched<>(new Problem(reason, cause, fix));
  }
}
