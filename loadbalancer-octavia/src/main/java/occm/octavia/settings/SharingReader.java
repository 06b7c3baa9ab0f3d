package occm.octavia.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import occm.core.safety.Mode;
import occm.octavia.model.spec.Group;
import occm.octavia.model.spec.Invitation;
import occm.octavia.model.spec.LoadBalancerSpec;
import occm.octavia.model.spec.Sharing;

/** Reads a Service's {@link Sharing}. */
public record SharingReader(Map<String, String> annotations) {
  public Sharing read(String namespace, List<String> rangesInSpec, String loadBalancerIp) {
    var ranges = new TreeMap<>(annotations);
    ranges.keySet().removeIf(name -> !name.startsWith(Annotations.SOURCE_RANGES.annotation));
    var ofHost =
        Annotations.ALL.stream().filter(one -> one.is(Setting.Trait.OF_HOST)).map(this::text);
    return new Sharing(
        read(Annotations.GROUP).map(text -> Group.of(text, namespace)),
        new Invitation(read(Annotations.SHARE_WITH).orElse(List.of())),
        read(Annotations.INTERNAL).orElse(!text(Annotations.INTERNAL).isEmpty()),
        read(Annotations.ADOPT).isPresent(),
        read(Annotations.MEMBERS).equals(Optional.of(LoadBalancerSpec.Members.Source.PODS)),
        text(Annotations.MODE).isEmpty() || read(Annotations.MODE).equals(Optional.of(Mode.REPAIR)),
        Stream.concat(rangesInSpec.stream(), ranges.values().stream()).toList(),
        Stream.concat(ofHost, Stream.of(loadBalancerIp)).filter(one -> !one.isEmpty()).toList(),
        text(Annotations.RECREATE).strip());
  }

  private String text(Setting<?> setting) {
    return annotations.getOrDefault(setting.annotation, "");
  }

  private <T> Optional<T> read(Setting<T> setting) {
    return text(setting).isEmpty() ? Optional.empty() : setting.type.parse(text(setting));
  }
}
