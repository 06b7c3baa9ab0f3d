package occm.octavia.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.openstack.octavia.MemberChecksum;

/**
 * One of the provider's records, of which a test names only the fields that matter. The rest are
 * empty.
 */
public final class Resource<T extends Record> {
  private static final Map<Class<?>, Object> EMPTY =
      Map.of(
          String.class,
          "",
          int.class,
          0,
          boolean.class,
          false,
          List.class,
          List.of(),
          Map.class,
          Map.of(),
          Optional.class,
          Optional.empty(),
          MemberChecksum.class,
          new MemberChecksum(0, 0));

  private final Class<T> type;
  private final Map<String, Object> fields = new LinkedHashMap<>();

  public Resource(Class<T> type, String id) {
    this.type = type;
    Stream.of(type.getRecordComponents())
        .forEach(field -> fields.put(field.getName(), EMPTY.get(field.getType())));
    set("id", id);
    fields.replace("provisioningStatus", "ACTIVE");
    fields.replace("adminStateUp", true);
  }

  public Resource<T> set(String field, Object value) {
    assertThat(fields).containsKey(field);
    fields.put(field, value);
    return this;
  }

  public Resource<T> tags(String... tags) {
    return set("tags", List.of(tags));
  }

  public T build() {
    var types =
        Stream.of(type.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    try {
      return type.getDeclaredConstructor(types).newInstance(fields.values().toArray());
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
