package occm.openstack.instances;

/** Fits the cloud's names to what Kubernetes accepts as a label's value. */
public final class LabelValues {
  private static final int LONGEST = 63;

  private LabelValues() {}

  static boolean isValid(String text) {
    return sanitise(text).equals(text);
  }

  public static String sanitise(String text) {
    var plain = text.replaceAll("[^A-Za-z0-9_.-]+", "-").replaceFirst("^[_.-]+", "");
    return plain.substring(0, Math.min(plain.length(), LONGEST)).replaceFirst("[_.-]+$", "");
  }
}
