package occm.openstack.access;

import static occm.openstack.config.GlobalKeys.APPLICATION_CREDENTIAL_ID;
import static occm.openstack.config.GlobalKeys.APPLICATION_CREDENTIAL_NAME;
import static occm.openstack.config.GlobalKeys.APPLICATION_CREDENTIAL_SECRET;
import static occm.openstack.config.GlobalKeys.AUTH_URL;
import static occm.openstack.config.GlobalKeys.DOMAIN_ID;
import static occm.openstack.config.GlobalKeys.DOMAIN_NAME;
import static occm.openstack.config.GlobalKeys.PASSWORD;
import static occm.openstack.config.GlobalKeys.TENANT_DOMAIN_ID;
import static occm.openstack.config.GlobalKeys.TENANT_DOMAIN_NAME;
import static occm.openstack.config.GlobalKeys.TENANT_ID;
import static occm.openstack.config.GlobalKeys.TENANT_NAME;
import static occm.openstack.config.GlobalKeys.TOKEN;
import static occm.openstack.config.GlobalKeys.TRUSTEE_ID;
import static occm.openstack.config.GlobalKeys.TRUSTEE_PASSWORD;
import static occm.openstack.config.GlobalKeys.TRUST_ID;
import static occm.openstack.config.GlobalKeys.USERNAME;
import static occm.openstack.config.GlobalKeys.USER_DOMAIN_ID;
import static occm.openstack.config.GlobalKeys.USER_DOMAIN_NAME;
import static occm.openstack.config.GlobalKeys.USER_ID;

import java.util.List;
import java.util.Optional;
import occm.core.text.Printable;
import occm.core.tls.TlsSettings;
import occm.openstack.config.ConfigException;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.ConfigWarning.Upstream;
import occm.openstack.config.Invisible;

/** Chooses the way to log in from the keys that are set. */
final class LoginChooser {
  private final GlobalValues values;

  LoginChooser(GlobalValues values) {
    this.values = values;
  }

  Credentials credentials(TlsSettings tls) {
    var given = keystone().upToVersion();
    if (given.major().equals(Optional.of(2)) && isPlainPassword()) {
      var identity =
          new Identity.V2Password(
              values.get(USERNAME),
              secret(PASSWORD),
              values.get(TENANT_ID),
              values.get(TENANT_NAME));
      return new Credentials(
          given, identity, new Scope.Implied(), tls, advice(PASSWORD, "the user and the password"));
    }
    var v3 = given.unversioned().below("v3");
    var password =
        values.has(TRUST_ID) && values.has(TRUSTEE_PASSWORD) ? TRUSTEE_PASSWORD : PASSWORD;
    boolean trustByPassword = values.has(TRUST_ID) && values.has(password);
    if (namesApplicationCredential()
        && values.has(APPLICATION_CREDENTIAL_SECRET)
        && !trustByPassword) {
      var advice =
          advice(
              APPLICATION_CREDENTIAL_SECRET,
              "the application credential and its secret, and that it has not expired");
      return new Credentials(v3, applicationCredential(), new Scope.Implied(), tls, advice);
    }
    if (values.has(TOKEN) && !trustByPassword) {
      return new Credentials(
          v3,
          new Identity.Token(secret(TOKEN)),
          scope(),
          tls,
          advice(TOKEN, "that the token has not expired"));
    }
    if (!values.has(password)) {
      throw noSecret();
    }
    var advice =
        advice(
            password,
            "the user, the password, the domain and the "
                + (trustByPassword ? "trust" : "project"));
    return new Credentials(
        v3, new Identity.Password(passwordUser(), secret(password)), scope(), tls, advice);
  }

  private ApiRoot keystone() {
    if (!values.has(AUTH_URL)) {
      throw values.error(
          AUTH_URL,
          "auth-url is not set.",
          "Give Keystone's address in [Global], or set use-clouds. OS_AUTH_URL and its kin are not read.");
    }
    return ApiRoot.parse(values.get(AUTH_URL))
        .orElseThrow(
            () ->
                values.error(
                    AUTH_URL,
                    "auth-url is not an HTTP address.",
                    "Write it like \"https://keystone.example.org:5000/v3\"."));
  }

  private boolean isPlainPassword() {
    return values.has(USERNAME)
        && values.has(PASSWORD)
        && !values.has(TRUST_ID)
        && !namesApplicationCredential();
  }

  private boolean namesApplicationCredential() {
    return values.has(APPLICATION_CREDENTIAL_ID) || values.has(APPLICATION_CREDENTIAL_NAME);
  }

  private Identity applicationCredential() {
    for (var unused : List.of(PASSWORD, TOKEN, TRUST_ID)) {
      if (values.has(unused)) {
        values.warn(
            unused,
            "the application credential is used, and %s is not. The Go controller uses %1$s. Remove one of them."
                .formatted(unused.name()),
            Upstream.READS_DIFFERENTLY);
      }
    }
    var secret = secret(APPLICATION_CREDENTIAL_SECRET);
    if (values.has(APPLICATION_CREDENTIAL_ID)) {
      return new Identity.ApplicationCredential(values.get(APPLICATION_CREDENTIAL_ID), secret);
    }
    var user = user(List.of(USER_DOMAIN_ID, DOMAIN_ID, USER_DOMAIN_NAME, DOMAIN_NAME));
    return new Identity.NamedApplicationCredential(
        values.get(APPLICATION_CREDENTIAL_NAME), user, secret);
  }

  private Named passwordUser() {
    boolean trustee = values.has(TRUST_ID) && values.has(TRUSTEE_ID);
    var user =
        trustee
            ? new Named.ById(values.get(TRUSTEE_ID))
            : user(List.of(USER_DOMAIN_ID, USER_DOMAIN_NAME, DOMAIN_ID, DOMAIN_NAME));
    // Upstream applies domain-id and domain-name to the user only if a project is set too.
    boolean lent = values.has(TENANT_ID) || values.has(TENANT_NAME);
    boolean domainId = values.has(USER_DOMAIN_ID) || (lent && values.has(DOMAIN_ID));
    boolean domainName = values.has(USER_DOMAIN_NAME) || (lent && values.has(DOMAIN_NAME));
    if (user instanceof Named.ById && (values.has(USERNAME) || domainId || domainName)) {
      values.warn(
          trustee ? TRUSTEE_ID : USER_ID,
          "the user's ID is used, and the user's name and domain are not. Remove those.",
          Upstream.REFUSES);
    } else if (user instanceof Named.ByName(_, var domain)
        && domainId == domainName
        && values.defaultDomain().isEmpty()) {
      values.warn(
          USERNAME,
          "the user's domain is taken to be the one with the %s %s. Give it as exactly one of user-domain-id and user-domain-name."
              .formatted(domain.field(), Printable.line(domain.value(), 80)),
          Upstream.REFUSES);
    }
    return user;
  }

  private Named user(List<ConfigKey<String>> domainKeys) {
    if (values.has(USER_ID)) {
      return new Named.ById(values.get(USER_ID));
    }
    if (!values.has(USERNAME)) {
      throw values.error(USERNAME, "no user is named.", "Set username or user-id in [Global].");
    }
    return new Named.ByName(values.get(USERNAME), domain(USERNAME, domainKeys));
  }

  private Scope scope() {
    if (values.has(TRUST_ID)) {
      return new Scope.Trust(values.get(TRUST_ID));
    }
    // Upstream ignores project-id, so it must not override a tenant-name, which upstream uses.
    var global = values.section();
    boolean onlyNameIsUpstreams =
        global.isRespelt(TENANT_ID) && global.isSet(TENANT_NAME) && !global.isRespelt(TENANT_NAME);
    if (values.has(TENANT_ID) && !onlyNameIsUpstreams) {
      return new Scope.Project(new Named.ById(values.get(TENANT_ID)));
    }
    if (values.has(TENANT_NAME)) {
      var domain =
          domain(
              TENANT_NAME, List.of(TENANT_DOMAIN_ID, DOMAIN_ID, TENANT_DOMAIN_NAME, DOMAIN_NAME));
      return new Scope.Project(new Named.ByName(values.get(TENANT_NAME), domain));
    }
    boolean domainScoped = values.has(DOMAIN_ID) || values.has(DOMAIN_NAME);
    values.warn(
        TENANT_ID,
        "no project is named, so the user's default project is used."
            + (domainScoped ? " The Go controller asks for a token of the whole domain." : "")
            + " Set tenant-id or tenant-name.",
        domainScoped ? Upstream.READS_DIFFERENTLY : Upstream.AGREES);
    return new Scope.Implied();
  }

  private Named.Domain domain(ConfigKey<String> owner, List<ConfigKey<String>> keys) {
    return keys.stream()
        .filter(values::has)
        .findFirst()
        .map(key -> new Named.Domain(key.name().endsWith("-id") ? "id" : "name", values.get(key)))
        .or(
            () ->
                Optional.of(values.defaultDomain())
                    .filter(id -> !id.isEmpty())
                    .map(id -> new Named.Domain("id", id)))
        .orElseThrow(
            () ->
                values.error(
                    owner,
                    owner.name() + " needs a domain.",
                    "Set domain-name or %s; most clouds call it Default."
                        .formatted(keys.getFirst().name().replace("-id", "-name"))));
  }

  private Secret secret(ConfigKey<String> key) {
    return new Secret(values.get(key));
  }

  private ConfigException noSecret() {
    var missing = namesApplicationCredential() ? APPLICATION_CREDENTIAL_SECRET : PASSWORD;
    if (values.section().endsAtComment(missing)) {
      return values.error(
          missing,
          missing.name() + " is empty, since # and ; start a comment.",
          "Put it in double quotes.");
    }
    if (missing.equals(PASSWORD) && values.has(APPLICATION_CREDENTIAL_SECRET)) {
      return values.error(
          APPLICATION_CREDENTIAL_SECRET,
          "no application credential is named.",
          "Set application-credential-id beside its secret.");
    }
    return values.error(
        missing,
        missing.name() + " is not set.",
        "Give a user and password, or application-credential-id and application-credential-secret.");
  }

  private String advice(ConfigKey<String> key, String toCheck) {
    var secret = values.get(key);
    if (values.section().endsAtComment(key)) {
      return "The likely cause is that %s is cut short by a # or ; that starts a comment. Put it in double quotes."
          .formatted(key.name());
    }
    if (secret.matches("(?s)['\u2018\u201c].*['\u2019\u201d]")) {
      return "The likely cause is that %s is in single or curly quotes, which count as part of it. Use plain double quotes."
          .formatted(key.name());
    }
    if (Invisible.firstIn(secret).isPresent()) {
      return "The likely cause is that %s has an invisible character, such as a no-break space. Retype it."
          .formatted(key.name());
    }
    if (secret.matches("(?sU)\\s.*|.*\\s")) {
      return "The likely cause is that %s starts or ends with a space or a line break. Remove that."
          .formatted(key.name());
    }
    return "Check " + toCheck + ".";
  }
}
