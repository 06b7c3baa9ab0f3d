package occm.openstack.config;

import java.util.Optional;

/** A header or an entry of cloud.conf, as written. */
sealed interface Statement {
  /** The subsection is empty if there is none. */
  record Header(int line, String name, String subsection) implements Statement {}

  /** The value is absent if the key stands alone. */
  record Entry(int line, String key, Optional<String> value, Comment comment) implements Statement {
    @Override
    public String toString() {
      return "entry on line " + line;
    }
  }

  /**
   * Whether a comment follows an unquoted value. The author may have meant the # or ; as part of
   * the value.
   */
  enum Comment {
    NONE,
    APART,
    TOUCHING
  }
}
