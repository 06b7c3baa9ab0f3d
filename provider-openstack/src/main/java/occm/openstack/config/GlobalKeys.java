package occm.openstack.config;

import static occm.openstack.config.ConfigKey.text;

import occm.core.safety.Mode;
import occm.openstack.api.ServiceType;
import occm.openstack.config.ConfigWarning.Upstream;
import occm.openstack.config.Syntax.Kind;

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
      text("user-id", "The user by ID. Beats `username`.");
  public static final ConfigKey<String> PASSWORD = secret("password", "The user's password.");
  public static final ConfigKey<String> TENANT_ID =
      text("tenant-id", "The project by ID. Beats `tenant-name`.");
  public static final ConfigKey<String> TENANT_NAME =
      text("tenant-name", "The project by name, which needs a domain.");
  public static final ConfigKey<String> DOMAIN_ID =
      text(
          "domain-id",
          "The domain of the user and of the project, where they name none. Beats `domain-name`.");
  public static final ConfigKey<String> DOMAIN_NAME = text("domain-name", "The same, by name.");
  public static final ConfigKey<String> USER_DOMAIN_ID =
      text("user-domain-id", "The user's domain.");
  public static final ConfigKey<String> USER_DOMAIN_NAME =
      text("user-domain-name", "The same, by name.");
  public static final ConfigKey<String> TENANT_DOMAIN_ID =
      text("tenant-domain-id", "The project's domain.");
  public static final ConfigKey<String> TENANT_DOMAIN_NAME =
      text("tenant-domain-name", "The same, by name.");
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
          Syntax.single("one of public, internal, admin", Kind.STRICT, GlobalKeys::endpointType),
          EndpointInterface.PUBLIC,
          "Which of each service's endpoints to use.");
  public static final ConfigKey<String> CA_FILE =
      text("ca-file", "A PEM file of the authorities to trust, in place of the system's.");
  public static final ConfigKey<String> CA_FILE_CONTENTS =
      text("cafilecontents", "The same as PEM text, used if `ca-file` is unset.");
  public static final ConfigKey<String> CERT_FILE =
      text("cert-file", "A PEM client certificate, followed by its chain. Needs `key-file`.");
  public static final ConfigKey<String> KEY_FILE =
      text("key-file", "Its unencrypted PEM key: PKCS #1, SEC 1 or PKCS #8.");
  public static final ConfigKey<Boolean> TLS_INSECURE =
      new ConfigKey<>(
          "tls-insecure",
          Syntax.single("true or false", Kind.TEXT, GlobalKeys::insecure),
          false,
          "Accepts any certificate from OpenStack.");
  public static final ConfigKey<Boolean> USE_CLOUDS =
      new ConfigKey<>(
          "use-clouds",
          Syntax.BOOLEAN,
          false,
          "Fills the keys that are unset here from clouds.yaml.");
  public static final ConfigKey<String> CLOUDS_FILE =
      text("clouds-file", "The path of clouds.yaml, in place of the search for it.");
  public static final ConfigKey<String> CLOUD = text("cloud", "The entry of clouds.yaml to use.");
  public static final ConfigKey<Mode> MODE =
      ConfigKey.extension(
          "mode",
          Syntax.oneOf(Mode.class),
          Mode.REPAIR,
          "The brake. `report` only reports drift in the cloud; `paused` makes no cloud write and deletes no Node. Needs no restart.");
  public static final ConfigKey<Integer> MAX_CONCURRENT_REQUESTS =
      ConfigKey.extension(
          "max-concurrent-requests",
          Syntax.integerFrom(1),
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
        Syntax.TEXT,
        "",
        type.productName() + "'s address, in place of the catalog's.");
  }

  private static ConfigKey<String> secret(String name, String help) {
    return new ConfigKey<>(name, Syntax.SECRET, "", help);
  }

  private static Reading<EndpointInterface> endpointType(String text) {
    var type = EndpointInterface.parse(text);
    return type.isEmpty() || type.get().toString().equals(text)
        ? Reading.of(type)
        : new Reading.Tolerated<>(
            type.get(), "is read as " + type.get() + ". Write that.", Upstream.REFUSES);
  }

  private static Reading<Boolean> insecure(String text) {
    var truth = Syntax.truth(text);
    if (truth.isEmpty()) {
      return new Reading.Tolerated<>(
          false, "is neither true nor false, and is read as false.", Upstream.AGREES);
    }
    return truth.get() && !text.equals("true")
        ? new Reading.Tolerated<>(
            true,
            "is read as true, so certificates are not checked. The Go controller reads this spelling as false. Write true or false.",
            Upstream.READS_DIFFERENTLY)
        : Reading.of(truth);
  }
}
