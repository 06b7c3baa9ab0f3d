package occm.openstack.session;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.text.Printable;
import occm.openstack.access.ApiRoot;
import occm.openstack.access.EndpointChoice;
import occm.openstack.api.ServiceType;
import occm.openstack.config.GlobalKeys;

/** The endpoints that came with a token, in Keystone's order. */
public record Catalog(List<Endpoint> endpoints) {
  /** The region's two fields differ only on old clouds. */
  public record Endpoint(String type, String via, String region, String regionId, String url) {}

  /** Where the service's resources are, such as {@code https://neutron.example.org/v2.0}. */
  Optional<ApiRoot> root(ServiceType type, EndpointChoice choice) {
    return Optional.ofNullable(choice.overrides().get(type))
        .or(
            () ->
                matching(type, choice)
                    .flatMap(endpoint -> ApiRoot.parse(endpoint.url()).stream())
                    .filter(root -> offersOurVersion(type, root))
                    .findFirst())
        .map(root -> versioned(type, root));
  }

  /** The regions among which an unset region leaves the choice to the catalog's order. */
  List<String> candidateRegions(EndpointChoice choice) {
    return Stream.of(ServiceType.values())
        .filter(type -> !choice.overrides().containsKey(type))
        .flatMap(type -> matching(type, choice))
        .map(Endpoint::region)
        .distinct()
        .toList();
  }

  Problem missing(ServiceType type, EndpointChoice choice) {
    var others =
        ofType(type)
            .map(endpoint -> endpoint.via() + " in " + endpoint.region())
            .distinct()
            .sorted()
            .collect(joining(", "));
    var cause =
        "The catalog has no %s endpoint for %s (%s)%s."
            .formatted(
                choice.via(),
                type.productName(),
                type.catalogType(),
                choice.region().isEmpty()
                    ? ""
                    : " in region " + Printable.line(choice.region(), 80));
    var unusable = matching(type, choice).map(Endpoint::url).findFirst();
    String fix;
    if (unusable.isPresent()) {
      fix =
          "Its address %s is malformed or of another API version; give a usable one in %s."
              .formatted(
                  Printable.line(unusable.get(), 200), GlobalKeys.endpointOverride(type).name());
    } else if (others.isEmpty()) {
      fix = "Ask the cloud's operator whether it offers " + type.productName() + ".";
    } else {
      fix =
          "Set region and os-endpoint-type to one that it has: "
              + Printable.line(others, 400)
              + ".";
    }
    return new Problem(Reason.ENDPOINT_MISSING, cause, fix);
  }

  private Stream<Endpoint> ofType(ServiceType type) {
    return endpoints.stream().filter(endpoint -> endpoint.type().equals(type.catalogType()));
  }

  private Stream<Endpoint> matching(ServiceType type, EndpointChoice choice) {
    var region = choice.region();
    return ofType(type)
        .filter(endpoint -> endpoint.via().equals(choice.via().toString()))
        .filter(
            endpoint ->
                region.isEmpty()
                    || region.equals(endpoint.region())
                    || region.equals(endpoint.regionId()));
  }

  private static boolean offersOurVersion(ServiceType type, ApiRoot root) {
    int ours = type == ServiceType.KEY_MANAGER ? 1 : 2;
    boolean tells = type == ServiceType.COMPUTE || root.endsInVersion();
    return !tells || root.major().orElse(ours) == ours;
  }

  private static ApiRoot versioned(ServiceType type, ApiRoot root) {
    return switch (type) {
      case COMPUTE -> root;
      case NETWORK, LOAD_BALANCER -> root.unversioned().below("v2.0");
      case KEY_MANAGER -> root.unversioned().below("v1");
    };
  }
}
