package occm.openstack.access;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import occm.openstack.api.ServiceType;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigWarning;
import occm.openstack.config.GlobalKeys;

/** How to reach the cloud. */
public record Access(
    Credentials credentials, EndpointChoice endpoints, List<ConfigWarning> warnings) {
  /** Reads the files that cloud.conf names, and throws {@link ConfigException} if it cannot. */
  public static Access of(CloudConfig config, Host host, WatchedFiles files) {
    var values = new GlobalValues(config.section(GlobalKeys.SECTION), new CloudsFiles(host, files));
    var credentials =
        new LoginChooser(values).credentials(new TlsFiles(values, host, files).settings());
    var endpoints =
        new EndpointChoice(
            values.get(GlobalKeys.REGION), values.endpointInterface(), overrides(values));
    return new Access(
        credentials,
        endpoints,
        Stream.concat(config.warnings().stream(), values.warnings().stream()).toList());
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
