package occm.openstack.access;

import java.util.regex.Pattern;

/** Text that must reach no log. */
public record Secret(String revealed) {
  /** For another party's text. Masking a short secret inside other words would give it away. */
  public String maskIn(String text) {
    var alone = "(?<!\\p{Alnum})" + Pattern.quote(revealed) + "(?!\\p{Alnum})";
    return revealed.isEmpty() ? text : text.replaceAll(alone, toString());
  }

  @Override
  public String toString() {
    return "***";
  }
}
