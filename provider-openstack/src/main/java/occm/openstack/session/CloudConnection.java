package occm.openstack.session;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import occm.core.safety.Mode;
import occm.core.text.Printable;
import occm.metadata.MetadataReader;
import occm.openstack.access.Credentials;
import occm.openstack.access.Host;
import occm.openstack.access.WatchedFiles;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigException;
import occm.openstack.config.ConfigWarning;
import occm.openstack.config.GlobalKeys;
import occm.openstack.config.MetadataKeys;
import occm.openstack.config.SectionSpec;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The entry point of this package: loads the configuration, logs its warnings, opens each region's
 * session, and follows changes to the files. After {@link #open}, call {@link Session#connect}
 * until it succeeds, and {@link #poll} every few seconds.
 */
public final class CloudConnection {
  private static final Logger LOG = LoggerFactory.getLogger(CloudConnection.class);

  private final Path file;
  private final List<SectionSpec> sections;
  private final SessionContext context;
  private final CloudConfig config;
  private final List<RegionAccess> accesses;
  private final List<CloudRegion> regions;
  private final MetadataReader metadata;
  private WatchedFiles files = new WatchedFiles();
  private volatile Mode mode;

  /**
   * The mode in the last valid file. A less strict mode applies only once Keystone has accepted
   * that file's credentials in [Global].
   */
  private Mode offeredMode;

  private CloudConnection(Path file, List<SectionSpec> sections, SessionContext context) {
    this.file = file;
    this.sections = sections;
    this.context = context;
    config = CloudConfig.load(files.watch(file), sections);
    accesses = accessesOf(config, List.of());
    mode = modeOf(config);
    offeredMode = mode;
    metadata = metadataOf(config, context.host());
    regions = accesses.stream().map(this::openRegion).toList();
  }

  private CloudRegion openRegion(RegionAccess region) {
    var own = config.regions().isEmpty() ? context : context.labelled(region.name());
    return new CloudRegion(
        region.section(),
        region.config(),
        new Session(region, own, this::mode, this::reread),
        own.meters());
  }

  /**
   * Sends nothing yet.
   *
   * @param sections those beyond [Global] and [Metadata]
   * @throws ConfigException if a file is missing or malformed
   */
  public static CloudConnection open(
      Path file, List<SectionSpec> sections, SessionContext context) {
    return new CloudConnection(file, sections, context);
  }

  /** cloud.conf as it was at start-up. */
  public CloudConfig config() {
    return config;
  }

  /** The warnings about cloud.conf and clouds.yaml at start-up. */
  public List<ConfigWarning> warnings() {
    return RegionAccess.warnings(accesses);
  }

  /** That of the region in [Global]. */
  public Session session() {
    return regions.getFirst().session();
  }

  /** The region of [Global], and then those of the [Region] sections. */
  public List<CloudRegion> regions() {
    return regions;
  }

  /** Reads nothing until it is asked. */
  public MetadataReader metadata() {
    return metadata;
  }

  /** The current mode, which changes with cloud.conf. */
  public Mode mode() {
    return mode;
  }

  /**
   * Reloads changed files, and tries the region's new credentials. It throws nothing, and may wait
   * some seconds for that region's Keystone.
   */
  public void poll(CloudRegion region) {
    reread();
    region.session().tokens().tryOffered();
    applyOfferedMode();
  }

  private synchronized void reread() {
    if (!files.haveChanged()) {
      return;
    }
    files = new WatchedFiles();

    try {
      var changed = CloudConfig.load(files.watch(file), sections);
      // A stricter mode applies at once, even if Keystone is down or the file's credentials are
      // wrong.
      setMode(Collections.max(List.of(mode, modeOf(changed))));
      var newAccesses = accessesOf(changed, warnings());
      forEachKept(newAccesses, CloudConnection::requireSameRegion);
      forEachKept(
          newAccesses,
          (old, now) -> {
            var tokens = regions.get(accesses.indexOf(old)).session().tokens();
            tokens.offer(accountFor(now.access().credentials(), tokens));
          });
      offeredMode = modeOf(changed);
      warnOfRestart(changed, newAccesses);
    } catch (ConfigException broken) {
      regions.stream()
          .map(region -> region.session().tokens())
          .forEach(tokens -> tokens.offer(tokens.active()));
      offeredMode = mode;
      LOG.warn(
          "The changed configuration is not in use, and the old one stays in force. {}",
          broken.getMessage());
    }
  }

  private synchronized void applyOfferedMode() {
    if (session().tokens().active().equals(session().tokens().offered())) {
      setMode(offeredMode);
    }
  }

  private void setMode(Mode next) {
    if (next != mode) {
      LOG.info("The mode is now {}.", next.name().toLowerCase(Locale.ROOT));
      mode = next;
    }
  }

  /** Warns first, since an error about a missing key is often explained by a misspelt one. */
  private List<RegionAccess> accessesOf(CloudConfig loaded, List<ConfigWarning> alreadyLogged) {
    var logged = new HashSet<>(alreadyLogged);
    loaded.warnings().stream().filter(logged::add).forEach(warning -> LOG.warn(warning.message()));
    var resolved = RegionAccess.all(loaded, context.host(), files);
    RegionAccess.warnings(resolved).stream()
        .filter(logged::add)
        .forEach(warning -> LOG.warn(warning.message()));
    return resolved;
  }

  /** Unchanged credentials keep their account, and with it any pause after a rejection. */
  private Account accountFor(Credentials credentials, Tokens tokens) {
    var active = tokens.active();
    for (var known : List.of(active, tokens.offered())) {
      if (known.credentials().equals(credentials)) {
        return known;
      }
    }
    boolean sameTls = active.credentials().tls().equals(credentials.tls());
    return new Account(
        credentials,
        sameTls ? active.transport() : context.transports().apply(credentials.tls()),
        context.time());
  }

  /** Pairs each region from start-up with the same section of the changed file, if it has that. */
  private void forEachKept(
      List<RegionAccess> changed, BiConsumer<RegionAccess, RegionAccess> action) {
    for (var old : accesses) {
      changed.stream()
          .filter(now -> now.section().equals(old.section()))
          .forEach(now -> action.accept(old, now));
    }
  }

  private static void requireSameRegion(RegionAccess old, RegionAccess now) {
    var region = now.access().endpoints().region();
    var running = old.access().endpoints().region();
    if (!region.equals(running)) {
      throw new ConfigException(
          "%s is for region \"%s\", but the controller runs in \"%s\"."
              .formatted(
                  old.section().isEmpty() ? "It" : now.config().place() + ": " + now.header(),
                  Printable.line(region, 80),
                  Printable.line(running, 80)),
          "Restore the region, or restart the controller if the move is meant.");
    }
  }

  private void warnOfRestart(CloudConfig changed, List<RegionAccess> newAccesses) {
    var keys =
        new ArrayList<>(
            config.keysChangedIn(
                changed,
                key ->
                    key.equals(GlobalKeys.MAX_CONCURRENT_REQUESTS)
                        || !GlobalKeys.SECTION.keys().contains(key)));
    forEachKept(
        newAccesses,
        (old, now) -> {
          if (!now.access().endpoints().equals(old.access().endpoints())) {
            keys.add(old.header() + " os-endpoint-type or an endpoint override");
          }
        });
    if (!changed.regions().keySet().equals(config.regions().keySet())) {
      keys.add("adding or removing a [Region] section");
    }
    if (!keys.isEmpty()) {
      LOG.warn("These changes need a restart to take effect: {}.", String.join(", ", keys));
    }
  }

  private static MetadataReader metadataOf(CloudConfig config, Host host) {
    var section = config.section(MetadataKeys.SECTION);
    var drive =
        Optional.of(MetadataKeys.CONFIG_DRIVE_PATH)
            .filter(section::isSet)
            .map(key -> host.path(section.get(key), key.name()));
    return new MetadataReader(
        section.get(MetadataKeys.SEARCH_ORDER), drive, host.root(), host.environment());
  }

  private static Mode modeOf(CloudConfig config) {
    return config.section(GlobalKeys.SECTION).get(GlobalKeys.MODE);
  }
}
