package occm.openstack.session;

import static occm.openstack.session.ScriptedCloud.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.stream.Stream;
import occm.openstack.api.ServiceType;
import occm.openstack.config.ConfigException;
import occm.openstack.config.ConfigWarning;
import occm.openstack.config.ConfigWarning.Upstream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoginRequestTest {
  @RegisterExtension final Rig rig = new Rig();
  private final ScriptedCloud cloud = new ScriptedCloud();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          user-id=u tenant-id=p tenant-name=x                             | 'id':'u'                         | {'project':{'id':'p'}} |
          username=u tenant-name=p domain-name=D                          | 'name':'u','domain':{'name':'D'} | {'project':{'name':'p','domain':{'name':'D'}}} |
          username=u user-domain-id=a tenant-name=p tenant-domain-name=B  | 'name':'u','domain':{'id':'a'}   | {'project':{'name':'p','domain':{'name':'B'}}} |
          username=u user-domain-name=A domain-name=B tenant-name=p       | 'name':'u','domain':{'name':'A'} | {'project':{'name':'p','domain':{'name':'B'}}} |
          username=u domain-id=a domain-name=B tenant-name=p              | 'name':'u','domain':{'id':'a'}   | {'project':{'name':'p','domain':{'id':'a'}}} | REFUSES
          username=u user-domain-name=A domain-id=b tenant-id=p           | 'name':'u','domain':{'name':'A'} | {'project':{'id':'p'}} | REFUSES
          user-id=u username=x domain-name=D tenant-id=p                  | 'id':'u'                         | {'project':{'id':'p'}} | REFUSES
          user-id=u project-id=p                                          | 'id':'u'                         | {'project':{'id':'p'}} | READS_DIFFERENTLY
          username=u domain-id=d tenant-name=p project-id=x               | 'name':'u','domain':{'id':'d'}   | {'project':{'name':'p','domain':{'id':'d'}}} | READS_DIFFERENTLY
          user-id=u trust-id=t domain-name=D                              | 'id':'u'                         | {'OS-TRUST:trust':{'id':'t'}} |
          user-id=x password=y trustee-id=u trustee-password=s trust-id=t | 'id':'u'                         | {'OS-TRUST:trust':{'id':'t'}} | AGREES
          user-id=u trustee-id=x trustee-password=y tenant-id=p           | 'id':'u'                         | {'project':{'id':'p'}} |
          username=u domain-name=D trust-id=t                             | 'name':'u','domain':{'name':'D'} | {'OS-TRUST:trust':{'id':'t'}} | REFUSES
          user-id=u                                                       | 'id':'u'                         | | AGREES
          """)
  void aPasswordLoginNamesUserAndScope(String keys, String user, String scope, Upstream warning) {
    assertLogin(
        "password=s " + keys, "password", "{'user':{'password':'s'," + user + "}}", scope, warning);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          application-credential-id=a tenant-id=p                  | 'id':'a' |
          application-credential-id=a username=u password=x        | 'id':'a' | READS_DIFFERENTLY
          application-credential-name=a user-id=u username=x       | 'name':'a','user':{'id':'u'} |
          application-credential-name=a username=u domain-name=D   | 'name':'a','user':{'name':'u','domain':{'name':'D'}} |
          """)
  void anApplicationCredentialHasNoScope(String keys, String proof, Upstream warning) {
    assertLogin(
        "application-credential-secret=s " + keys,
        "application_credential",
        "{'secret':'s'," + proof + "}",
        null,
        warning);
  }

  @Test
  void aTokenIsExchangedForAScopedOne() {
    assertLogin("token=s tenant-id=p", "token", "{'id':'s'}", "{'project':{'id':'p'}}", null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          auth-url= user-id=u password=s             | auth-url is not set
          auth-url=k.test:5000 user-id=u password=s  | auth-url is not an HTTP address
          user-id=u                                  | password is not set
          user-id=u password=#hunter2                | password is empty, since # and ; start a comment
          password=s                                 | no user is named
          username=u password=s tenant-id=p          | username needs a domain
          user-id=u password=s tenant-name=p         | tenant-name needs a domain. Set domain-name or tenant-domain-name
          application-credential-id=a                | application-credential-secret is not set
          application-credential-secret=s            | no application credential is named
          token=s tenant-id=p cert-file=c.pem        | only one of cert-file and key-file
          token=s tenant-id=p ca-file=ca.pem         | ca.pem does not exist. Correct ca-file
          """)
  void whatCannotLogInIsRefusedAtStart(String keys, String expected) {
    rig.environment.putAll(
        Map.of("OS_PASSWORD", "s", "_PASSWORD", "s", "OS_AUTH_URL", "https://k.test"));
    assertThatThrownBy(() -> open(keys))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "https://k.test:5000, https://k.test:5000/v3",
    "HTTPS://k.test/v3/, https://k.test/v3",
    "https://k.test/dev1/identity/, https://k.test/dev1/identity/v3",
    "https://k.test/v3/auth/tokens?x=1, https://k.test/v3",
    "https://k.test/v2.0, https://k.test/v3",
    "http://[fd00::1]:5000//v3, http://[fd00::1]:5000/v3"
  })
  void everySpellingOfAuthUrlLeadsToV3(String written, String root) {
    open("user-id=u password=s tenant-id=p auth-url=" + written).session().connect();
    assertThat(cloud.logins.getFirst().uri()).hasToString(root + "/auth/tokens");
  }

  @Test
  void keystoneV2IsUsedWhereTheAddressAsksForIt() {
    var body =
        """
        {"access":{"token":{"id":"t","tenant":{"id":"p"}},"user":{"id":"u"},
         "serviceCatalog":[{"type":"compute","endpoints":[{"region":"one","publicURL":"https://nova.test/v2/p"}]}]}}
        """;
    cloud.loginScript.add(answer(200, body));
    var session =
        open("auth-url=https://k.test/v2.0/ username=u password=s tenant-name=n").session();
    assertThat(session.endpoint(ServiceType.COMPUTE).orElseThrow())
        .hasToString("https://nova.test/v2/p");
    assertThat(cloud.logins.getFirst().uri()).hasToString("https://k.test/v2.0/tokens");
    assertSent("{'passwordCredentials':{'username':'u','password':'s'},'tenantName':'n'}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          hunter2;x     | cut short by a # or ;
          hunter2 # x   | cut short by a # or ;
          'hunter2'     | single or curly quotes
          "hunter2\\n"   | a line break
          "hunter2" # x | Check the user, the password
          """)
  void aRejectedPasswordComesWithItsLikelyCause(String written, String expected) {
    cloud.loginScript.add(answer(401, "{\"error\":{\"message\":\"Who are you?\"}}"));
    var session = rig.open(ScriptedCloud.CONF + "password = " + written, cloud).session();
    assertThatThrownBy(session::connect)
        .isInstanceOf(ConfigException.class)
        .hasMessageContainingAll("Who are you?", expected)
        .hasMessageNotContaining("hunter2");
  }

  private void assertLogin(
      String keys, String method, String proof, String scope, Upstream warning) {
    var connection = open(keys);
    connection.session().connect();
    assertSent(
        "{'identity':{'methods':['%s'],'%1$s':%s}%s}"
            .formatted(method, proof, scope == null ? "" : ",'scope':" + scope));
    assertThat(connection.warnings())
        .extracting(ConfigWarning::upstream)
        .isEqualTo(Stream.ofNullable(warning).toList());
  }

  private void assertSent(String auth) {
    assertThat(Json.MAPPER.readTree(cloud.logins.getFirst().body()))
        .isEqualTo(Json.MAPPER.readTree("{\"auth\":" + auth.replace('\'', '"') + "}"));
  }

  private CloudConnection open(String keys) {
    return rig.open(("[Global] auth-url=https://k.test " + keys).replace(' ', '\n'), cloud);
  }
}
