package occm.openstack.instances;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import occm.core.model.Node;
import occm.openstack.api.OpenStackException;
import occm.openstack.compute.Server;
import occm.openstack.compute.Servers;

/**
 * The servers for one batch of lookups. They come from one list if it was read, and otherwise from
 * single reads.
 */
final class ServerBatch {
  // These statuses may concern one server only. After any other failure, the rest of the batch is
  // not tried.
  private static final Set<Integer> PARTICULAR_FAILURES = Set.of(400, 403, 500);

  private static final String UUID_SYNTAX = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

  private final Servers servers;
  private final boolean listed;
  private final Map<String, Server> byId;
  private final Map<String, List<Server>> byName;
  private final Map<String, List<Server>> searched = new HashMap<>();
  private Optional<OpenStackException> outage = Optional.empty();

  ServerBatch(Servers servers, Optional<List<Server>> listing) {
    this.servers = servers;
    this.listed = listing.isPresent();
    this.byId =
        listing.orElse(List.of()).stream()
            .collect(toMap(Server::id, server -> server, (first, _) -> first));
    this.byName =
        byId.values().stream()
            .sorted(comparing(Server::id))
            .collect(groupingBy(server -> folded(server.name())));
  }

  /** A server that the list lacks is read by its ID, since only that proves it is gone. */
  Optional<Server> withId(String id) {
    return Optional.ofNullable(byId.get(id)).or(() -> ask(() -> servers.find(id)));
  }

  Optional<Server> withSystemUuidOf(Node node) {
    return Optional.of(node.systemUuid().toLowerCase(Locale.ROOT))
        .filter(uuid -> uuid.matches(UUID_SYNTAX))
        .flatMap(this::withId);
  }

  /** In any letter case. */
  List<Server> named(String name) {
    return listed
        ? byName.getOrDefault(folded(name), List.of())
        : searched.computeIfAbsent(folded(name), _ -> ask(() -> servers.named(name)));
  }

  private <T> T ask(Supplier<T> read) {
    if (outage.isPresent()) {
      throw outage.get();
    }
    try {
      return read.get();
    } catch (OpenStackException failure) {
      outage = Optional.of(failure).filter(_ -> !PARTICULAR_FAILURES.contains(failure.status()));
      throw failure;
    }
  }

  static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
