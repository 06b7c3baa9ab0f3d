package occm.octavia.model.stored;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import occm.core.text.ColonSeparated;
import occm.octavia.model.spec.Handling;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.LoadBalancerSpec;
import occm.openstack.octavia.Octavia.Kind;

/**
 * What was deleted for a change, until the replacement serves. This is a stored format.
 *
 * @param disabled the parts that someone had disabled in Octavia, as {@link #part} names them
 */
public record Replaced(
    Optional<LoadBalancerSpec.Location> loadBalancer,
    Map<ListenerKey, Handling> listeners,
    Set<String> disabled) {
  public static final String LOAD_BALANCER = "load-balancer";

  private static final String DISABLED = "disabled";
  private static final String DUAL_STACK = "dual-stack";
  private static final int LOCATION_FIELDS = 6;
  private static final Pattern LISTENER = Pattern.compile("(TCP|UDP|SCTP)-(\\d{1,5})");

  /** The kind is a listener's or a pool's. */
  public static String part(Kind kind, ListenerKey key) {
    return kind.name().toLowerCase(Locale.ROOT) + "-" + nameOf(key);
  }

  public boolean isEmpty() {
    return loadBalancer.isEmpty() && listeners.isEmpty();
  }

  /** Skips malformed items, since anyone who can edit the Service can edit the annotation. */
  static Replaced parse(List<String> items) {
    var entries = new HashMap<String, List<String>>();
    for (var item : items) {
      ColonSeparated.split(item)
          .ifPresent(fields -> entries.put(fields.getFirst(), fields.subList(1, fields.size())));
    }
    var listeners = new HashMap<ListenerKey, Handling>();
    entries.forEach(
        (name, fields) -> {
          var key = LISTENER.matcher(name);
          var handling = SavedHandling.parse(fields).orElse(null);
          if (key.matches() && handling != null) {
            listeners.put(ListenerKey.of(key.group(1), Integer.parseInt(key.group(2))), handling);
          }
        });
    return new Replaced(
        Optional.ofNullable(entries.get(LOAD_BALANCER))
            .filter(fields -> fields.size() >= LOCATION_FIELDS)
            .map(Replaced::location),
        listeners,
        Set.copyOf(entries.getOrDefault(DISABLED, List.of())));
  }

  List<String> format() {
    var entries = new TreeMap<String, List<String>>();
    loadBalancer.ifPresent(place -> entries.put(LOAD_BALANCER, fields(place)));
    listeners.forEach((key, handling) -> entries.put(nameOf(key), SavedHandling.format(handling)));
    if (!disabled.isEmpty()) {
      entries.put(DISABLED, disabled.stream().sorted().toList());
    }
    return entries.entrySet().stream()
        .map(entry -> entry.getKey() + ":" + ColonSeparated.join(entry.getValue()))
        .toList();
  }

  private static LoadBalancerSpec.Location location(List<String> fields) {
    return new LoadBalancerSpec.Location(
        fields.get(0),
        fields.get(1),
        fields.get(2),
        fields.get(3),
        fields.get(4),
        fields.get(5),
        fields.contains(DUAL_STACK));
  }

  private static List<String> fields(LoadBalancerSpec.Location place) {
    var fields = new ArrayList<>(List.of(place.provider(), place.subnetId(), place.portId()));
    fields.addAll(List.of(place.flavorId(), place.zone(), place.memberSubnetId()));
    fields.addAll(place.dualStack() ? List.of(DUAL_STACK) : List.of());
    return fields;
  }

  private static String nameOf(ListenerKey key) {
    return key.protocol() + "-" + key.port();
  }
}
