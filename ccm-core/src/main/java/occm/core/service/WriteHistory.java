package occm.core.service;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import occm.core.model.Condition;
import occm.core.model.Ingress;
import occm.core.model.Service;

/**
 * What was last written to one Service, so that a value which something else keeps removing is not
 * written for ever.
 */
final class WriteHistory {
  // One write sets the annotation and one restores it. If it goes again, a tool is removing it on
  // purpose.
  private static final int WRITES_PER_VALUE = 2;

  record Status(List<Ingress> ingress, Optional<Condition> condition) {
    static Status of(Service service) {
      return new Status(service.ingress(), service.condition());
    }
  }

  private record Exchange(Status sent, Status stored) {}

  private record Written(String value, int times) {}

  private final Map<String, Written> annotations = new HashMap<>();
  private Optional<Exchange> lastStatus = Optional.empty();

  Map<String, String> annotationsDue(Service service, Map<String, String> wanted) {
    var due = new TreeMap<>(wanted);
    due.entrySet()
        .removeIf(
            entry ->
                entry.getValue().equals(service.annotations().getOrDefault(entry.getKey(), ""))
                    || timesWritten(entry.getKey(), entry.getValue()) >= WRITES_PER_VALUE);
    return due;
  }

  void annotated(Map<String, String> written) {
    written.forEach(
        (key, value) -> annotations.put(key, new Written(value, timesWritten(key, value) + 1)));
  }

  /** An older API server drops fields that it does not know, such as ipMode. */
  boolean isStatusDue(Service service, Status wanted) {
    var stored = Status.of(service);
    return !stored.equals(wanted) && !lastStatus.equals(Optional.of(new Exchange(wanted, stored)));
  }

  void statusSet(Status sent, Service stored) {
    lastStatus = Optional.of(new Exchange(sent, Status.of(stored)));
  }

  /** Whether someone else changed what the Service asks for. */
  boolean wasEdited(Service before, Service after) {
    return !before.spec().withoutSelector().equals(after.spec().withoutSelector())
        || !usersAnnotations(before).equals(usersAnnotations(after));
  }

  private Map<String, String> usersAnnotations(Service service) {
    var users = new HashMap<>(service.annotations());
    users.keySet().removeAll(annotations.keySet());
    return users;
  }

  private int timesWritten(String key, String value) {
    var last = annotations.get(key);
    return last != null && last.value().equals(value) ? last.times() : 0;
  }
}
