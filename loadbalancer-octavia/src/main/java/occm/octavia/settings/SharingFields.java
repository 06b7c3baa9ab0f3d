package occm.octavia.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.octavia.model.Group;
import occm.octavia.model.Invitation;
import occm.octavia.model.LoadBalancerSpec;

/**
 * What other Services depend on, read without all of a Service's settings. A malformed value counts
 * as the stricter one.
 */
public record SharingFields(
    Optional<Group> group,
    Invitation shareWith,
    boolean internal,
    boolean adopts,
    boolean pods,
    List<String> sourceRanges) {
  public static SharingFields of(String namespace, Map<String, String> annotations) {
    return new SharingFields(
        read(Annotations.GROUP, annotations).map(text -> Group.of(text, namespace)),
        new Invitation(read(Annotations.SHARE_WITH, annotations).orElse(List.of())),
        read(Annotations.INTERNAL, annotations)
            .orElse(!annotations.getOrDefault(Annotations.INTERNAL.annotation(), "").isEmpty()),
        read(Annotations.ADOPT, annotations).filter(id -> !id.isEmpty()).isPresent(),
        read(Annotations.MEMBERS, annotations)
            .equals(Optional.of(LoadBalancerSpec.Members.Source.PODS)),
        annotations.entrySet().stream()
            .filter(entry -> entry.getKey().startsWith(Annotations.SOURCE_RANGES.annotation()))
            .map(Map.Entry::getValue)
            .sorted()
            .toList());
  }

  private static <T> Optional<T> read(Setting<T> setting, Map<String, String> annotations) {
    return Optional.ofNullable(annotations.get(setting.annotation()))
        .flatMap(setting.type()::parse);
  }
}
