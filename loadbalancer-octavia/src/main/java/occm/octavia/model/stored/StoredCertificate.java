package occm.octavia.model.stored;

import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.tls.CertificateBundle;
import occm.octavia.model.tls.SecretUse;
import occm.openstack.barbican.Barbican;

/**
 * A copy of a Secret in Barbican. Barbican has no tags, so its name says whose it is. This is a
 * stored format.
 *
 * @param use with the Secret's name as far as it fits
 * @param digest of the certificates
 */
public record StoredCertificate(
    String reference,
    String clusterId,
    String ownerUid,
    SecretUse use,
    String digest,
    Instant expiry) {
  public static final String PREFIX = "occm_";
  private static final int LONGEST_SECRET_NAME = 90;
  private static final Pattern NAME =
      Pattern.compile(PREFIX + "([^_]+)_([^_]+)_(TLS|CA)_([0-9a-f]{64})_(\\d{1,12})_(.+)");

  public static String prefixOfCluster(String clusterId) {
    return PREFIX + clusterId + "_";
  }

  public static String prefixOf(Names names) {
    return prefixOfCluster(names.clusterId()) + names.owner().uid() + "_";
  }

  public static String nameOf(Names names, SecretUse use, CertificateBundle bundle) {
    return prefixOf(names)
        + String.join(
            "_",
            use.kind().name(),
            bundle.digest(),
            Long.toString(Math.max(0, bundle.expiry().getEpochSecond())),
            cut(use).name());
  }

  /** Whether this is the name of any cluster's copy. */
  public static boolean isName(String name) {
    return NAME.matcher(name).matches();
  }

  public static List<StoredCertificate> among(Barbican.Listing listing) {
    return listing.entries().stream()
        .flatMap(
            entry ->
                Stream.of(NAME.matcher(entry.name()))
                    .filter(Matcher::matches)
                    .map(
                        name ->
                            new StoredCertificate(
                                entry.secretRef(),
                                name.group(1),
                                name.group(2),
                                new SecretUse(SecretUse.Kind.valueOf(name.group(3)), name.group(6)),
                                name.group(4),
                                Instant.ofEpochSecond(Long.parseLong(name.group(5))))))
        .toList();
  }

  public String id() {
    return idOf(reference);
  }

  public boolean isOf(SecretUse secret) {
    return use.equals(cut(secret));
  }

  /** Octavia reads only the ID at the end of a reference. */
  public boolean isAt(String other) {
    return id().equalsIgnoreCase(idOf(other));
  }

  private static String idOf(String reference) {
    return reference.substring(reference.lastIndexOf('/') + 1);
  }

  /** Barbican takes names of up to 255 characters. The hash keeps long names apart. */
  private static SecretUse cut(SecretUse use) {
    var name = use.name();
    return name.length() <= LONGEST_SECRET_NAME
        ? use
        : new SecretUse(
            use.kind(),
            name.substring(0, LONGEST_SECRET_NAME - 9) + "~%08x".formatted(name.hashCode()));
  }
}
