package occm.openstack.access;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.text.NearestName;
import occm.core.text.Printable;

/**
 * Finds the fields of a clouds.yaml entry that seem meant for the login or the connection, and have
 * no effect. An entry also has many fields for other clients, which are passed over.
 */
final class UnreadFields {
  private static final List<String> CONNECTION =
      List.of(
          "auth",
          "auth_type",
          "cacert",
          "cert",
          "cloud",
          "endpoint_type",
          "interface",
          "key",
          "profile",
          "region_name",
          "regions",
          "verify");
  private static final String SUPPORTED_TYPES = "(v[23])?(password|token|applicationcredential)|";

  private final Set<String> auth;

  /** Takes the fields of {@code auth} that are read. */
  UnreadFields(Set<String> auth) {
    this.auth = auth;
  }

  /** A sentence or two on each. */
  List<String> in(CloudsEntry entry) {
    var type = entry.text("auth_type");
    var unsupported =
        Stream.of(type)
            .filter(text -> !text.matches(SUPPORTED_TYPES))
            .map(
                text ->
                    "auth_type %s is not supported, so the fields of auth decide how to log in. Use a password, a token or an application credential."
                        .formatted(Printable.line(text, 40)));
    var fields =
        entry.layers().stream()
            .flatMap(
                layer ->
                    Stream.concat(
                        namesIn(layer).flatMap(name -> besideAuth(name).stream()),
                        namesIn(layer.field("auth"))
                            .filter(name -> !auth.contains(name))
                            .map(this::insideAuth)));
    return Stream.concat(unsupported, fields).distinct().limit(20).toList();
  }

  private Optional<String> besideAuth(String name) {
    if (CONNECTION.contains(name)) {
      return Optional.empty();
    }
    var hint =
        auth.contains(name)
            ? Optional.of(" Move it under auth.")
            : name.equals("insecure")
                ? Optional.of(" Write verify: false if certificates are not to be checked.")
                : suggestion(name, CONNECTION);
    return hint.map(text -> Printable.line(name, 40) + " is not read." + text);
  }

  private String insideAuth(String name) {
    // Without the space after its colon, a secret becomes part of a name.
    var subject = name.matches("[a-z_]{1,40}") ? "auth." + name : "a field of auth";
    var hint =
        CONNECTION.contains(name) ? " Move it out of auth." : suggestion(name, auth).orElse("");
    return subject + " is not read." + hint;
  }

  private static Optional<String> suggestion(String name, Collection<String> known) {
    return NearestName.to(name, known).map(nearest -> " Did you mean " + nearest + "?");
  }

  private static Stream<String> namesIn(YamlTree mapping) {
    return mapping.fields().keySet().stream().map(YamlTree::normalize);
  }
}
