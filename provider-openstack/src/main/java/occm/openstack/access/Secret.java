package occm.openstack.access;

/** Text that must reach no log. */
public record Secret(String revealed) {
  /** The text of another party, which may quote the secret. */
  public String maskIn(String text) {
    return revealed.isEmpty() ? text : text.replace(revealed, toString());
  }

  @Override
  public String toString() {
    return "***";
  }
}
