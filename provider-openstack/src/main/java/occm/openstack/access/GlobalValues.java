package occm.openstack.access;

import static java.util.stream.Collectors.toSet;
import static occm.openstack.config.GlobalKeys.APPLICATION_CREDENTIAL_ID;
import static occm.openstack.config.GlobalKeys.APPLICATION_CREDENTIAL_NAME;
import static occm.openstack.config.GlobalKeys.APPLICATION_CREDENTIAL_SECRET;
import static occm.openstack.config.GlobalKeys.AUTH_URL;
import static occm.openstack.config.GlobalKeys.CA_FILE;
import static occm.openstack.config.GlobalKeys.CERT_FILE;
import static occm.openstack.config.GlobalKeys.CLOUD;
import static occm.openstack.config.GlobalKeys.CLOUDS_FILE;
import static occm.openstack.config.GlobalKeys.DOMAIN_ID;
import static occm.openstack.config.GlobalKeys.DOMAIN_NAME;
import static occm.openstack.config.GlobalKeys.ENDPOINT_TYPE;
import static occm.openstack.config.GlobalKeys.KEY_FILE;
import static occm.openstack.config.GlobalKeys.PASSWORD;
import static occm.openstack.config.GlobalKeys.REGION;
import static occm.openstack.config.GlobalKeys.TENANT_DOMAIN_ID;
import static occm.openstack.config.GlobalKeys.TENANT_DOMAIN_NAME;
import static occm.openstack.config.GlobalKeys.TENANT_ID;
import static occm.openstack.config.GlobalKeys.TENANT_NAME;
import static occm.openstack.config.GlobalKeys.TLS_INSECURE;
import static occm.openstack.config.GlobalKeys.TOKEN;
import static occm.openstack.config.GlobalKeys.TRUST_ID;
import static occm.openstack.config.GlobalKeys.USERNAME;
import static occm.openstack.config.GlobalKeys.USER_DOMAIN_ID;
import static occm.openstack.config.GlobalKeys.USER_DOMAIN_NAME;
import static occm.openstack.config.GlobalKeys.USER_ID;
import static occm.openstack.config.GlobalKeys.USE_CLOUDS;
import static occm.openstack.config.GlobalKeys.endpointOverride;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.text.Printable;
import occm.openstack.api.ServiceType;
import occm.openstack.config.ConfigException;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.ConfigSection;
import occm.openstack.config.ConfigWarning;
import occm.openstack.config.ConfigWarning.Upstream;
import occm.openstack.config.EndpointInterface;

/** The text keys of [Global], with the gaps filled from clouds.yaml. */
final class GlobalValues {
  /**
   * A field of clouds.yaml's {@code auth} block and its key in [Global]. The field is ignored if
   * that key or one of {@code rivals} is set.
   */
  private record AuthField(ConfigKey<String> key, String field, List<ConfigKey<String>> rivals) {}

  private static final List<ConfigKey<String>> SECRETS =
      List.of(PASSWORD, TOKEN, APPLICATION_CREDENTIAL_SECRET);

  private static final List<AuthField> AUTH_FIELDS =
      List.of(
          new AuthField(USERNAME, "username", List.of(USER_ID)),
          new AuthField(USER_ID, "user_id", List.of(USERNAME)),
          new AuthField(PASSWORD, "password", SECRETS),
          new AuthField(TOKEN, "token", SECRETS),
          new AuthField(TENANT_ID, "project_id", List.of(TENANT_NAME)),
          new AuthField(TENANT_NAME, "project_name", List.of(TENANT_ID)),
          new AuthField(DOMAIN_ID, "domain_id", List.of(DOMAIN_NAME)),
          new AuthField(DOMAIN_NAME, "domain_name", List.of(DOMAIN_ID)),
          new AuthField(USER_DOMAIN_ID, "user_domain_id", List.of(USER_DOMAIN_NAME)),
          new AuthField(USER_DOMAIN_NAME, "user_domain_name", List.of(USER_DOMAIN_ID)),
          new AuthField(TENANT_DOMAIN_ID, "project_domain_id", List.of(TENANT_DOMAIN_NAME)),
          new AuthField(TENANT_DOMAIN_NAME, "project_domain_name", List.of(TENANT_DOMAIN_ID)),
          new AuthField(
              APPLICATION_CREDENTIAL_ID,
              "application_credential_id",
              List.of(APPLICATION_CREDENTIAL_NAME, PASSWORD, TOKEN)),
          new AuthField(
              APPLICATION_CREDENTIAL_NAME,
              "application_credential_name",
              List.of(APPLICATION_CREDENTIAL_ID, PASSWORD, TOKEN)),
          new AuthField(APPLICATION_CREDENTIAL_SECRET, "application_credential_secret", SECRETS));

  private static final UnreadFields UNREAD =
      new UnreadFields(
          Stream.concat(
                  AUTH_FIELDS.stream()
                      .map(AuthField::field)
                      .flatMap(field -> Stream.of(field, field.replace("project_", "tenant_"))),
                  Stream.of("auth_url", "default_domain", "trust_id"))
              .collect(toSet()));

  private final ConfigSection global;
  private final CloudsRegion region;
  private final Optional<CloudsEntry> entry;
  private final Map<ConfigKey<String>, String> filled = new HashMap<>();
  private final List<ConfigWarning> warnings = new ArrayList<>();

  GlobalValues(ConfigSection global, CloudsFiles clouds) {
    this.global = global;
    boolean wanted = global.get(USE_CLOUDS) || global.isSet(CLOUD);
    var written =
        wanted
            ? Optional.of(clouds.entry(global.get(CLOUDS_FILE), global.get(CLOUD)))
            : Optional.<CloudsEntry>empty();
    this.region =
        written
            .filter(_ -> global.get(USE_CLOUDS) || global.isSet(REGION))
            .map(cloud -> CloudsRegion.choose(cloud, global.get(REGION)))
            .orElse(new CloudsRegion("", YamlTree.NOTHING, List.of()));
    this.entry = written.map(cloud -> cloud.overriddenBy(region.values()));
    warnings.addAll(region.warnings());
    entry.ifPresent(cloud -> checkProfile(cloud, clouds));
    entry.ifPresent(this::fillCredentials);
    entry.ifPresent(this::fillTrust);
    connectionEntry().ifPresent(this::fillConnection);
    entry.ifPresent(cloud -> UNREAD.in(cloud).forEach(text -> warnOfEntry(text, Upstream.AGREES)));
    if (!wanted && global.isSet(CLOUDS_FILE)) {
      warn(CLOUDS_FILE, "clouds-file has no effect without use-clouds = true.", Upstream.AGREES);
    }
  }

  /** Empty if unset in both. */
  String get(ConfigKey<String> key) {
    return global.isSet(key) ? global.get(key) : filled.getOrDefault(key, "");
  }

  boolean has(ConfigKey<String> key) {
    return !get(key).isEmpty();
  }

  ConfigSection section() {
    return global;
  }

  /** The domain ID of a user or project that has no other; may be empty. */
  String defaultDomain() {
    return entry.map(cloud -> cloud.text("auth.default_domain")).orElse("");
  }

  EndpointInterface endpointInterface() {
    var text = connectionEntry().map(cloud -> cloud.text("endpoint_type", "interface")).orElse("");
    if (global.isSet(ENDPOINT_TYPE) || text.isEmpty()) {
      return global.get(ENDPOINT_TYPE);
    }
    var via =
        EndpointInterface.parse(text)
            .orElseThrow(
                () ->
                    new ConfigException(
                        entryPlace() + ": the interface is unknown.",
                        "Write public, internal or admin."));
    if (!via.toString().equals(text)) {
      warnOfEntry("the interface is read as " + via + ". Write that.", Upstream.REFUSES);
    }
    return via;
  }

  boolean isInsecure() {
    var verify = connectionEntry().map(cloud -> cloud.text("verify")).orElse("");
    if (global.isSet(TLS_INSECURE) || !verify.matches("(?i)false|no|off|0")) {
      return global.get(TLS_INSECURE);
    }
    warnOfEntry(
        "verify is false, so certificates are not checked. The Go controller checks them all the same. Set tls-insecure to say which you mean.",
        Upstream.READS_DIFFERENTLY);
    return true;
  }

  void warn(ConfigKey<String> key, String text, Upstream upstream) {
    warnings.add(new ConfigWarning(place(key), text, upstream));
  }

  ConfigException error(ConfigKey<String> key, String cause, String fix) {
    return new ConfigException(place(key) + ": " + cause, fix);
  }

  List<ConfigWarning> warnings() {
    return List.copyOf(warnings);
  }

  private String place(ConfigKey<String> key) {
    if (global.isSet(key) || entry.isEmpty()) {
      return global.place(key);
    }
    return has(key) ? entryPlace() : global.place(key) + " and " + entryPlace();
  }

  /** With {@code cloud} alone, upstream takes only the credentials from the entry. */
  private Optional<CloudsEntry> connectionEntry() {
    return entry.filter(_ -> global.get(USE_CLOUDS));
  }

  private void fillCredentials(CloudsEntry cloud) {
    filled.put(AUTH_URL, region.fillIn(cloud.text("auth.auth_url")));
    for (var auth : AUTH_FIELDS) {
      var field = "auth." + auth.field();
      var theirs = cloud.text(field, field.replace("project_", "tenant_"));
      var winner =
          Stream.concat(Stream.of(auth.key()), auth.rivals().stream())
              .filter(global::isSet)
              .findFirst();
      if (winner.isEmpty()) {
        filled.put(auth.key(), theirs);
      } else if (!theirs.isEmpty() && !theirs.equals(global.get(auth.key()))) {
        boolean upstreamUsesIt = global.isSet(CLOUD) || !global.isSet(auth.key());
        warn(
            winner.get(),
            "%s is used, and %s of %s is not.%s Remove one of them."
                .formatted(
                    winner.get().name(),
                    field,
                    cloud.place(),
                    upstreamUsesIt ? " The Go controller uses the latter." : ""),
            upstreamUsesIt ? Upstream.READS_DIFFERENTLY : Upstream.AGREES);
      }
    }
  }

  /** openstacksdk refuses a trust beside a project. The Go controller uses the project. */
  private void fillTrust(CloudsEntry cloud) {
    var trust = cloud.text("auth.trust_id");
    if (trust.isEmpty() || trust.equals(global.get(TRUST_ID))) {
      return;
    }
    var rival =
        Stream.of(TRUST_ID, TENANT_ID, TENANT_NAME, APPLICATION_CREDENTIAL_SECRET)
            .filter(this::has)
            .findFirst();
    if (rival.isPresent()) {
      warn(
          rival.get(),
          "%s is used, and auth.trust_id is not. Remove one of them.".formatted(rival.get().name()),
          Upstream.AGREES);
    } else {
      filled.put(TRUST_ID, trust);
      warnOfEntry(
          "auth.trust_id is used. The Go controller ignores it. Set trust-id in [Global] too.",
          Upstream.READS_DIFFERENTLY);
    }
  }

  /** Like openstacksdk, goes on without a profile that it does not know. None is built in. */
  private void checkProfile(CloudsEntry cloud, CloudsFiles clouds) {
    if (cloud.unknownProfile().isEmpty()) {
      return;
    }
    var cause =
        "it names the profile %s, which no clouds-public.yaml has under public-clouds."
            .formatted(Printable.line(cloud.unknownProfile().get(), 60));
    if (!global.isSet(AUTH_URL) && cloud.text("auth.auth_url").isEmpty()) {
      throw new ConfigException(
          cloud.place() + ": " + cause,
          "Add auth.auth_url to the entry, or put that file in one of " + clouds.folders() + ".");
    }
    warnOfEntry(cause + " It is read without that. Remove the profile.", Upstream.REFUSES);
  }

  private void fillConnection(CloudsEntry cloud) {
    filled.put(REGION, region.name());
    filled.put(CA_FILE, cloud.text("cacert"));
    filled.put(CERT_FILE, cloud.text("cert"));
    filled.put(KEY_FILE, cloud.text("key"));
    for (var type : ServiceType.values()) {
      var key = endpointOverride(type);
      var field = key.name().replace('-', '_');
      filled.put(key, region.fillIn(cloud.text(field)));
      if (has(key) && !global.isSet(key)) {
        warnOfEntry(
            field + " is used. The Go controller uses the catalog's address.",
            Upstream.READS_DIFFERENTLY);
      }
    }
  }

  private void warnOfEntry(String text, Upstream upstream) {
    warnings.add(new ConfigWarning(entryPlace(), text, upstream));
  }

  private String entryPlace() {
    return entry.orElseThrow().place();
  }
}
