package occm.octavia.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occm.octavia.model.spec.Group;
import occm.octavia.model.spec.Invitation;
import occm.octavia.model.spec.LoadBalancerSpec;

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
    List<String> sourceRanges,
    List<String> ofHost,
    String recreate) {

  private static final List<Setting<?>> OF_HOST =
      List.of(
          Annotations.FLOATING_IP,
          Annotations.CLASS,
          Annotations.PORT_ID,
          Annotations.SUBNET_ID,
          Annotations.NETWORK_ID,
          Annotations.FLOATING_NETWORK_ID,
          Annotations.FLOATING_SUBNET_ID,
          Annotations.FLOATING_SUBNET,
          Annotations.FLOATING_SUBNET_TAGS,
          Annotations.FLAVOR_ID,
          Annotations.ZONE,
          Annotations.PROVIDER,
          Annotations.DUAL_STACK,
          Annotations.LOAD_BALANCER_TAGS);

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
            .toList(),
        OF_HOST.stream()
            .map(setting -> annotations.getOrDefault(setting.annotation(), ""))
            .filter(value -> !value.isEmpty())
            .toList(),
        read(Annotations.RECREATE, annotations).orElse(""));
  }

  private static <T> Optional<T> read(Setting<T> setting, Map<String, String> annotations) {
    return Optional.ofNullable(annotations.get(setting.annotation()))
        .flatMap(setting.type()::parse);
  }
}
