package occm.core.problem;

/**
 * A fault in words for the operator. It never holds a secret.
 *
 * @param reason a CamelCase name, used as an event's reason
 * @param cause a sentence on what failed and what was left alone
 * @param fix a sentence on what to do, or empty if waiting is enough
 */
public record Problem(String reason, String cause, String fix) {
  public String message() {
    return fix.isEmpty() ? cause : cause + " " + fix;
  }
}
