package occm.octavia.model.spec;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import occm.core.safety.Mode;

/**
 * A summary of a request, small enough to remember. Equal inputs and an equal cloud give an equal
 * plan.
 *
 * @param spec the owner's fields and annotations as text. Report mode stores its digest, so its
 *     form must not change
 * @param resolved what cloud.conf adds to the spec, and what is wrong with the settings
 * @param members a digest of the Nodes or pods that should be members, and of what other objects
 *     allow the owner
 * @param mode the stricter of the cluster's and the owner's
 */
public record Inputs(
    String spec, String resolved, String members, String loadBalancerId, Mode mode) {
  private static final int DIGEST_BYTES = 12;

  /** Only a guest's load-balancer-id counts, since the controller writes a host's itself. */
  public String digest(boolean guest) {
    return digestOf(spec + (guest ? loadBalancerId : ""));
  }

  /** Changes with any setting that could make the cloud refuse a load balancer or listener. */
  public String settingsDigest() {
    return digestOf(spec + resolved);
  }

  public static String digestOf(String text) {
    try {
      var hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
      return HexFormat.of().formatHex(hash, 0, DIGEST_BYTES);
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  public boolean equalsButForMembers(Inputs other) {
    return hasSettingsOf(other) && loadBalancerId.equals(other.loadBalancerId);
  }

  public boolean hasSettingsOf(Inputs other) {
    return spec.equals(other.spec) && resolved.equals(other.resolved) && mode == other.mode;
  }

  public Inputs withLoadBalancerId(String id) {
    return new Inputs(spec, resolved, members, id, mode);
  }
}
