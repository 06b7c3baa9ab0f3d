package occm.openstack.access;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.openstack.api.ServiceType;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigException;
import occm.openstack.config.ConfigWarning;
import occm.openstack.config.GlobalKeys;
import occm.openstack.config.Invisible;

/** How to reach the cloud. */
public record Access(
    Credentials credentials, EndpointChoice endpoints, List<ConfigWarning> warnings) {
  /** Reads the files that cloud.conf names, and throws {@link ConfigException} if it cannot. */
  public static Access of(CloudConfig config, Host host, WatchedFiles files) {
    var clouds = new CloudsFiles(host, files);
    try {
      return of(config, clouds, host, files);
    } catch (ConfigException refusal) {
      // No warning is shown after a refusal, and a key with an invisible character seems missing.
      var problem = refusal.problem();
      throw Stream.concat(config.warnings().stream(), clouds.warnings().stream())
          .filter(Invisible::isAbout)
          .findFirst()
          .map(
              warning ->
                  new ConfigException(
                      new Problem(
                          problem.reason(),
                          problem.cause(),
                          "%s The cause may be at %s".formatted(problem.fix(), warning.message()))))
          .orElse(refusal);
    }
  }

  private static Access of(CloudConfig config, CloudsFiles clouds, Host host, WatchedFiles files) {
    var values = new GlobalValues(config.section(GlobalKeys.SECTION), clouds);
    var credentials =
        new LoginChooser(values).credentials(new TlsFiles(values, host, files).settings());
    var endpoints =
        new EndpointChoice(
            values.get(GlobalKeys.REGION), values.endpointInterface(), overrides(values));
    return new Access(
        credentials,
        endpoints,
        Stream.of(config.warnings(), clouds.warnings(), values.warnings())
            .flatMap(List::stream)
            .toList());
  }

  private static Map<ServiceType, ApiRoot> overrides(GlobalValues values) {
    var overrides = new EnumMap<ServiceType, ApiRoot>(ServiceType.class);
    for (var type : ServiceType.values()) {
      var key = GlobalKeys.endpointOverride(type);
      if (values.has(key)) {
        overrides.put(
            type,
            ApiRoot.parse(values.get(key))
                .orElseThrow(
                    () ->
                        values.error(
                            key,
                            key.name() + " is not an HTTP address.",
                            "Start it with https://, or remove it.")));
      }
    }
    return overrides;
  }
}
