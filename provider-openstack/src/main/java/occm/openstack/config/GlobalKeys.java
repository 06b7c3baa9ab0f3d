package occm.openstack.config;

import static occm.openstack.config.ConfigKey.text;

import java.util.Optional;
import occm.core.safety.Mode;
import occm.core.settings.ValueType;
import occm.core.settings.ValueType.Kind;
import occm.openstack.api.ServiceType;
import occm.openstack.config.ConfigKey.Warning;
import occm.openstack.config.ConfigWarning.Upstream;

/** The keys of [Global]: where the cloud is, and who we are there. */
public final class GlobalKeys {
  public static final ConfigKey<String> AUTH_URL =
      text(
          "auth-url",
          "Keystone's address, with or without `/v3`. Required, here or in clouds.yaml.");
  public static final ConfigKey<String> REGION =
      text("region", "Chooses among the catalog's endpoints, and labels the Nodes.");
  public static final ConfigKey<String> USERNAME =
      text("username", "The user by name, which needs a domain.");
  public static final ConfigKey<String> USER_ID =
      text("user-id", "The user by ID. Overrides `username`.");
  public static final ConfigKey<String> PASSWORD = secret("password", "The user's password.");
  public static final ConfigKey<String> TENANT_ID =
      text("tenant-id", "The project by ID. Overrides `tenant-name`.");
  public static final ConfigKey<String> TENANT_NAME =
      text("tenant-name", "The project by name, which needs a domain.");
  public static final ConfigKey<String> DOMAIN_ID =
      text(
          "domain-id",
          "The domain of the user and of the project, unless the `user-domain-*` or `tenant-domain-*` keys are set. Overrides `domain-name`.");
  public static final ConfigKey<String> DOMAIN_NAME =
      text("domain-name", "Like `domain-id`, by name.");
  public static final ConfigKey<String> USER_DOMAIN_ID =
      text("user-domain-id", "The user's domain, by ID.");
  public static final ConfigKey<String> USER_DOMAIN_NAME =
      text("user-domain-name", "The user's domain, by name.");
  public static final ConfigKey<String> TENANT_DOMAIN_ID =
      text("tenant-domain-id", "The project's domain, by ID.");
  public static final ConfigKey<String> TENANT_DOMAIN_NAME =
      text("tenant-domain-name", "The project's domain, by name.");
  public static final ConfigKey<String> APPLICATION_CREDENTIAL_ID =
      text(
          "application-credential-id",
          "An application credential by ID, which needs no user or project.");
  public static final ConfigKey<String> APPLICATION_CREDENTIAL_NAME =
      text(
          "application-credential-name",
          "An application credential by name, which needs its user.");
  public static final ConfigKey<String> APPLICATION_CREDENTIAL_SECRET =
      secret("application-credential-secret", "The application credential's secret.");
  public static final ConfigKey<String> TOKEN =
      secret(
          "token",
          "A Keystone token, exchanged for one of the project. It stops working when it expires.");
  public static final ConfigKey<String> TRUST_ID =
      text("trust-id", "A trust, which takes the place of the project.");
  public static final ConfigKey<String> TRUSTEE_ID =
      text("trustee-id", "With `trust-id`, replaces `user-id`.");
  public static final ConfigKey<String> TRUSTEE_PASSWORD =
      secret("trustee-password", "With `trust-id`, replaces `password`.");
  public static final ConfigKey<EndpointInterface> ENDPOINT_TYPE =
      new ConfigKey<>(
              "os-endpoint-type",
              ValueType.of(Kind.ENUM, "one of public, internal, admin", EndpointInterface::parse),
              EndpointInterface.PUBLIC,
              "Which of each service's endpoints to use.")
          .withWarning(GlobalKeys::endpointTypeWarning);
  public static final ConfigKey<String> CA_FILE =
      text("ca-file", "A PEM file of the CAs to trust, in place of the system's.");
  public static final ConfigKey<String> CA_FILE_CONTENTS =
      text("cafilecontents", "The CAs to trust as PEM text, used if `ca-file` is unset.");
  public static final ConfigKey<String> CERT_FILE =
      text("cert-file", "A PEM client certificate, followed by its chain. Needs `key-file`.");
  public static final ConfigKey<String> KEY_FILE =
      text("key-file", "Its unencrypted PEM key: PKCS #1, SEC 1 or PKCS #8.");
  public static final ConfigKey<Boolean> TLS_INSECURE =
      new ConfigKey<>(
              "tls-insecure",
              ValueType.of(Kind.TEXT, "true or false", GlobalKeys::insecure),
              false,
              "Accepts any certificate from OpenStack.")
          .withWarning(GlobalKeys::insecureWarning);
  public static final ConfigKey<Boolean> USE_CLOUDS =
      new ConfigKey<>(
          "use-clouds",
          ValueType.CONFIG_BOOLEAN,
          false,
          "Fills the keys that are unset here from clouds.yaml.");
  public static final ConfigKey<String> CLOUDS_FILE =
      text("clouds-file", "The path of clouds.yaml, in place of the search for it.");
  public static final ConfigKey<String> CLOUD = text("cloud", "The entry of clouds.yaml to use.");
  public static final ConfigKey<Mode> MODE =
      ConfigKey.extension(
          "mode",
          ConfigTypes.oneOf(Mode.class),
          Mode.REPAIR,
          "What the controller may change. `repair` applies edits and undoes drift in the cloud; `report` applies edits and only reports drift; `paused` makes no cloud write and deletes no Node. Needs no restart.");
  public static final ConfigKey<Integer> MAX_CONCURRENT_REQUESTS =
      ConfigKey.extension(
          "max-concurrent-requests",
          ConfigTypes.integerFrom(1),
          16,
          "The most requests in flight to each OpenStack service.");
  public static final ConfigKey<String> COMPUTE_OVERRIDE = override(ServiceType.COMPUTE);
  public static final ConfigKey<String> NETWORK_OVERRIDE = override(ServiceType.NETWORK);
  public static final ConfigKey<String> LOAD_BALANCER_OVERRIDE =
      override(ServiceType.LOAD_BALANCER);
  public static final ConfigKey<String> KEY_MANAGER_OVERRIDE = override(ServiceType.KEY_MANAGER);

  private static final String MOUNT_IT = "Mount the Secret, and name its file in --cloud-config.";

  public static final SectionSpec SECTION =
      SectionSpec.of(
              "Global",
              AUTH_URL,
              REGION,
              USERNAME,
              USER_ID,
              PASSWORD,
              TENANT_ID,
              TENANT_NAME,
              DOMAIN_ID,
              DOMAIN_NAME,
              USER_DOMAIN_ID,
              USER_DOMAIN_NAME,
              TENANT_DOMAIN_ID,
              TENANT_DOMAIN_NAME,
              APPLICATION_CREDENTIAL_ID,
              APPLICATION_CREDENTIAL_NAME,
              APPLICATION_CREDENTIAL_SECRET,
              TOKEN,
              TRUST_ID,
              TRUSTEE_ID,
              TRUSTEE_PASSWORD,
              ENDPOINT_TYPE,
              CA_FILE,
              CA_FILE_CONTENTS,
              CERT_FILE,
              KEY_FILE,
              TLS_INSECURE,
              USE_CLOUDS,
              CLOUDS_FILE,
              CLOUD,
              MODE,
              MAX_CONCURRENT_REQUESTS,
              COMPUTE_OVERRIDE,
              NETWORK_OVERRIDE,
              LOAD_BALANCER_OVERRIDE,
              KEY_MANAGER_OVERRIDE)
          .aliasing("project-id", TENANT_ID)
          .aliasing("project-name", TENANT_NAME)
          .aliasing("project-domain-id", TENANT_DOMAIN_ID)
          .aliasing("project-domain-name", TENANT_DOMAIN_NAME)
          .retiring("tlsinsecure", "Write tls-insecure.")
          .retiring("trusteeid", "Write trustee-id.")
          .retiring("trusteepassword", "Write trustee-password.")
          .retiring("secret-name", MOUNT_IT)
          .retiring("secret-namespace", MOUNT_IT)
          .retiring("kubeconfig-path", "Use the flag --kubeconfig.");

  private GlobalKeys() {}

  /** The key that replaces the catalog's address of a service. */
  public static ConfigKey<String> endpointOverride(ServiceType type) {
    return switch (type) {
      case COMPUTE -> COMPUTE_OVERRIDE;
      case NETWORK -> NETWORK_OVERRIDE;
      case LOAD_BALANCER -> LOAD_BALANCER_OVERRIDE;
      case KEY_MANAGER -> KEY_MANAGER_OVERRIDE;
    };
  }

  private static ConfigKey<String> override(ServiceType type) {
    return ConfigKey.extension(
        type.catalogType() + "-endpoint-override",
        ValueType.TEXT,
        "",
        type.productName() + "'s address, in place of the catalog's.");
  }

  private static ConfigKey<String> secret(String name, String help) {
    return new ConfigKey<>(name, ConfigTypes.SECRET, "", help);
  }

  private static Optional<Warning> endpointTypeWarning(String text) {
    return EndpointInterface.parse(text)
        .filter(type -> !type.toString().equals(text))
        .map(type -> new Warning("is read as " + type + ". Write that.", Upstream.REFUSES));
  }

  /** Upstream keeps this key as text, and compares it with "true". */
  private static Optional<Boolean> insecure(String text) {
    return ValueType.CONFIG_BOOLEAN.parse(text).or(() -> Optional.of(false));
  }

  private static Optional<Warning> insecureWarning(String text) {
    var value = ValueType.CONFIG_BOOLEAN.parse(text);
    if (value.isEmpty()) {
      return Optional.of(
          new Warning("is neither true nor false, and is read as false.", Upstream.AGREES));
    }
    return value.get() && !text.equals("true")
        ? Optional.of(
            new Warning(
                "is read as true, so certificates are not checked. The Go controller reads this spelling as false. Write true or false.",
                Upstream.READS_DIFFERENTLY))
        : Optional.empty();
  }
}
