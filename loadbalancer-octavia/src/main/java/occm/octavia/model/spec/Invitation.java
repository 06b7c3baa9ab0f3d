package occm.octavia.model.spec;

import java.util.List;

/** The namespaces in a {@code share-with} annotation. */
public record Invitation(List<String> namespaces) {
  public static final String EVERYONE = "*";
  public static final Invitation NOBODY = new Invitation(List.of());

  public boolean includes(String namespace) {
    return namespaces.contains(namespace) || namespaces.contains(EVERYONE);
  }
}
