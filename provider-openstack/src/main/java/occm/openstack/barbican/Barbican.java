package occm.openstack.barbican;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.core.problem.Reason;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;
import occm.openstack.barbican.Certificate.State;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Checks and stores certificates. It asks the catalog's endpoint, never the host in a user's
 * reference.
 */
public final class Barbican {
  private static final String SECRETS = "secrets";

  /** The two parts of a reference's URL that name a secret or a container. */
  public record Reference(String collection, String id) {
    public static Optional<Reference> parse(String url) {
      var segments = List.of(url.split("/", -1)).reversed();
      return segments.size() >= 2
              && Set.of("containers", SECRETS).contains(segments.get(1))
              && segments.getFirst().matches("[\\w-]+")
          ? Optional.of(new Reference(segments.get(1), segments.getFirst()))
          : Optional.empty();
    }
  }

  /** A secret, or an entry of a container. */
  public record Entry(String name, String secretRef) {}

  /**
   * @param access why there are no entries, unless it is usable
   */
  public record Listing(List<Entry> entries, Certificate access) {
    public Listing startingWith(String prefix) {
      return new Listing(
          entries.stream().filter(one -> one.name().startsWith(prefix)).toList(), access);
    }
  }

  private final OpenStack cloud;

  public Barbican(OpenStack cloud) {
    this.cloud = cloud;
  }

  /** Only with {@code checkFormat} is a secret's payload read. Nothing of it is kept. */
  public Certificate check(Reference reference, boolean checkFormat) {
    try {
      if (!reference.collection().equals(SECRETS)) {
        return checkContainer(reference);
      }
      var name = JsonMapper.shared().readTree(api().text(get(reference))).path("name").asString("");
      var found = checkFormat ? checkPayload(reference) : Certificate.USABLE;
      return new Certificate(found.state(), found.detail(), name);
    } catch (OpenStackException failure) {
      return new Certificate(stateAfter(failure), failure.problem().cause());
    } catch (JacksonException _) {
      return new Certificate(State.UNREACHABLE, "The answer is not Barbican's.");
    }
  }

  /** The secrets whose names start so, the oldest first. */
  public Listing named(String prefix) {
    // The filter is SQL's LIKE, which may match more.
    var call =
        Call.get("tls_secret_list", SECRETS).where("name", prefix + "%").where("limit", "100");
    try {
      return new Listing(
          api().list(call, SECRETS, Entry.class, one -> one.name().startsWith(prefix)),
          Certificate.USABLE);
    } catch (OpenStackException failure) {
      return new Listing(
          List.of(), new Certificate(stateAfter(failure), failure.problem().cause()));
    }
  }

  public void store(String name, byte[] payload) {
    var body =
        Map.of(
            "name",
            name,
            "secret_type",
            "opaque",
            "payload",
            Base64.getEncoder().encodeToString(payload),
            "payload_content_type",
            "application/octet-stream",
            "payload_content_encoding",
            "base64");
    api()
        .send(
            new Call(
                "tls_secret_create",
                Call.Method.POST,
                List.of(SECRETS),
                List.of(),
                Map.of(),
                body));
  }

  public void delete(String id) {
    api().remove(Call.delete("tls_secret_delete", SECRETS, id));
  }

  private Certificate checkContainer(Reference container) {
    var entries = List.of(api().send(get(container), "secret_refs", Entry[].class));
    if (!entries.stream()
        .map(Entry::name)
        .toList()
        .containsAll(List.of("certificate", "private_key"))) {
      return new Certificate(
          State.WRONG_FORMAT, "The container lacks a certificate or a private key.");
    }
    entries.stream()
        .flatMap(entry -> Reference.parse(entry.secretRef()).stream())
        .forEach(secret -> api().send(get(secret)));
    return Certificate.USABLE;
  }

  /** A PKCS12 bundle is a DER sequence, whose first byte is 0x30. */
  private Certificate checkPayload(Reference secret) {
    var wrong = new Certificate(State.WRONG_FORMAT, "The secret is not a PKCS12 bundle.");
    try {
      var call =
          Call.get("tls_payload_get", SECRETS, secret.id(), "payload").header("Accept", "*/*");
      return api().text(call).startsWith("0") ? Certificate.USABLE : wrong;
    } catch (OpenStackException failure) {
      // A role may read a secret's metadata but not its payload. Then Octavia must judge it.
      return failure.outcome() == OpenStackException.Outcome.GONE ? wrong : Certificate.USABLE;
    }
  }

  private static State stateAfter(OpenStackException failure) {
    if (failure.outcome() == OpenStackException.Outcome.GONE) {
      return State.MISSING;
    }
    boolean notInCatalog = failure.problem().reason() == Reason.ENDPOINT_MISSING;
    return failure.status() == 403 || notInCatalog ? State.FORBIDDEN : State.UNREACHABLE;
  }

  private static Call get(Reference reference) {
    return Call.get("tls_reference_get", reference.collection(), reference.id());
  }

  private ServiceApi api() {
    return cloud.api(ServiceType.KEY_MANAGER);
  }
}
