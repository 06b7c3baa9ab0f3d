package occm.openstack.config;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.openstack.config.Statement.Comment;
import occm.openstack.config.Statement.Entry;

/** The values of one section. All were checked when the file was loaded. */
public final class ConfigSection {
  private final String file;
  private final String home;
  private final Map<String, List<Entry>> entries;

  /**
   * Takes, by key name, the entries that count: the last one, or the items of a list.
   *
   * @param home the place of a key that has no entry
   */
  ConfigSection(String file, String home, Map<String, List<Entry>> entries) {
    this.home = home;
    this.file = file;
    this.entries = entries;
  }

  /** The key's fallback, unless it {@link #isSet}. */
  public <T> T get(ConfigKey<T> key) {
    return key.type().parseAll(texts(key)).orElse(key.fallback());
  }

  /** An empty value counts as unset. */
  public boolean isSet(ConfigKey<?> key) {
    return texts(key).findAny().isPresent();
  }

  /** For the few keys of which upstream reads an empty value as other than the default. */
  public boolean isWrittenEmpty(ConfigKey<?> key) {
    return last(key).isPresent() && !isSet(key);
  }

  /** Whether the value came from an alias, or a spelling that upstream does not know. */
  public boolean isRespelt(ConfigKey<?> key) {
    return last(key).filter(entry -> !entry.key().equalsIgnoreCase(key.name())).isPresent();
  }

  /** Whether a comment follows the unquoted value, and so may have cut it short. */
  public boolean endsAtComment(ConfigKey<?> key) {
    return last(key).filter(entry -> entry.comment() != Comment.NONE).isPresent();
  }

  /** The file, and the key's line if it has one, to start a message with. */
  public String place(ConfigKey<?> key) {
    return last(key).map(entry -> file + ":" + entry.line()).orElse(home);
  }

  Map<String, List<Entry>> entries() {
    return entries;
  }

  private Optional<Entry> last(ConfigKey<?> key) {
    return entries.getOrDefault(key.name(), List.of()).reversed().stream().findFirst();
  }

  private Stream<String> texts(ConfigKey<?> key) {
    return entries.getOrDefault(key.name(), List.of()).stream()
        .map(entry -> entry.value().orElse("true"))
        .filter(text -> !text.isEmpty());
  }
}
