package occm.openstack.access;

import java.util.regex.Pattern;

/** Text that must reach no log. */
public record Secret(String revealed) {
  /**
   * Hides the secret in text from elsewhere. Only whole words are hidden, since masking a short
   * secret inside other words would reveal it.
   */
  public String maskIn(String text) {
    var alone = "(?<!\\p{Alnum})" + Pattern.quote(revealed) + "(?!\\p{Alnum})";
    return revealed.isEmpty() ? text : text.replaceAll(alone, toString());
  }

  @Override
  public String toString() {
    return "***";
  }
}
