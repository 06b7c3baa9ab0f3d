package occm.sim.contract;

import static occm.sim.http.Service.IDENTITY;
import static occm.sim.http.Service.KEY_MANAGER;
import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.time.Instant;
import occm.sim.http.Service;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdentityContractTest extends Contract {
  @Test
  void theRootOffersVersionThree() {
    var versions =
        send("GET", target.identityUrl().replaceAll("v3$", ""), "").expect(300).path("values");
    assertHas(versions.path(0), "{'status':'stable'}");
    assertThat(text(versions.path(0), "id")).startsWith("v3.");
    assertThat(versions.at("/0/links/0/href").asString()).endsWith("/v3/");
  }

  @Test
  void aTokenExpiresAfterItWasIssued() {
    assertThat(Instant.parse(text(session, "expires_at")))
        .isAfter(Instant.parse(text(session, "issued_at")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      401 | password               | {'user':{'name':'$run','domain':{'id':'default'},'password':'x'}}
      401 | password               | {'user':{'name':'$run','domain':{'name':'$run'},'password':'x'}}
      400 | password               | {'user':{'name':'$run','password':'x'}}
      404 | application_credential | {'id':'$absent','secret':'x'}
      404 | token                  | {'id':'$run'}
      """)
  void aBadLoginIsRefused(int status, String method, String proof) {
    assertThat(number(login(Target.identity(method, json(proof))).expect(status), "code"))
        .isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      201 | {'project':{'id':'$project'}}
      401 | {'project':{'id':'$run'}}
      400 | {'project':{'name':'$run'}}
      401 | {'OS-TRUST:trust':{'id':'$run'}}
      """)
  void aTokenIsExchangedOnlyForAScopeOfItsUser(int status, String scope) {
    assumeTrue(target.login().has("scope"), "needs a password login");
    login(Target.identity("token", object("id", token)).set("scope", json(scope))).expect(status);
  }

  @Test
  void anUnscopedTokenHasNoCatalog() {
    assumeTrue(target.login().has("scope"), "needs a password login");
    assertThat(login(target.login().without("scope")).expect(201).has("catalog")).isFalse();
  }

  @Test
  void anApplicationCredentialBringsItsOwnScopeUntilItIsDeleted() {
    assumeTrue(target.login().has("scope"), "needs a password login");
    remember("user", session.path("user"));
    var credential =
        post(
                IDENTITY,
                "users/$user/application_credentials",
                "{'application_credential':{'name':'$run'}}")
            .expect(201);
    remember("credential", credential);
    afterwards(() -> delete(IDENTITY, "users/$user/application_credentials/$credential"));
    var byId =
        Target.identity(
            "application_credential",
            object("id", fill("$credential"), "secret", credential.path("secret")));
    var byName =
        Target.identity(
            "application_credential",
            object(
                "name",
                fill("$run"),
                "user",
                json("{'id':'$user'}"),
                "secret",
                credential.path("secret")));

    assertHas(login(byId).expect(201).path("project"), "{'id':'$project'}");
    assertHas(login(byName).expect(201).path("project"), "{'id':'$project'}");
    login(byId.deepCopy().set("scope", json("{'project':{'id':'$project'}}"))).expect(401);
    login(Target.identity("application_credential", json("{'id':'$credential','secret':'wrong'}")))
        .expect(401);
    delete(IDENTITY, "users/$user/application_credentials/$credential").expect(204);
    login(byId).expect(404);
  }

  @ParameterizedTest
  @CsvSource({"COMPUTE, servers", "NETWORK, ports", "LOAD_BALANCER, lbaas/loadbalancers"})
  void everyServiceTurnsAwayABadTokenInKeystonesWords(Service service, String path) {
    assertHas(
        get(service, path, "X-Auth-Token", "bad").expect(401),
        "{'code':401,'title':'Unauthorized'}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      COMPUTE       | servers/$absent             | {'itemNotFound':{'code':404,'message':'Instance $absent could not be found.'}}
      COMPUTE       | flavors/$absent             | {'itemNotFound':{'code':404,'message':'Flavor $absent could not be found.'}}
      NETWORK       | ports/$absent               | {'NeutronError':{'type':'PortNotFound','message':'Port $absent could not be found.','detail':''}}
      NETWORK       | networks/$absent            | {'NeutronError':{'type':'NetworkNotFound','message':'Network $absent could not be found.','detail':''}}
      NETWORK       | subnets/$absent             | {'NeutronError':{'type':'SubnetNotFound','message':'Subnet $absent could not be found.','detail':''}}
      NETWORK       | routers/$absent             | {'NeutronError':{'type':'RouterNotFound','message':'Router $absent could not be found','detail':''}}
      NETWORK       | floatingips/$absent         | {'NeutronError':{'type':'FloatingIPNotFound','message':'Floating IP $absent could not be found','detail':''}}
      NETWORK       | security-groups/$absent     | {'NeutronError':{'type':'SecurityGroupNotFound','message':'Security group $absent does not exist','detail':''}}
      NETWORK       | security-group-rules/$absent | {'NeutronError':{'type':'SecurityGroupRuleNotFound','message':'Security group rule $absent does not exist','detail':''}}
      LOAD_BALANCER | lbaas/loadbalancers/$absent | {'faultcode':'Client','faultstring':'Load Balancer $absent not found.','debuginfo':null}
      LOAD_BALANCER | lbaas/listeners/$absent     | {'faultcode':'Client','faultstring':'Listener $absent not found.','debuginfo':null}
      LOAD_BALANCER | lbaas/pools/$absent         | {'faultcode':'Client','faultstring':'Pool $absent not found.','debuginfo':null}
      LOAD_BALANCER | lbaas/pools/$absent/members | {'code':404,'title':'Bad Request','description':'Pool $absent not found.'}
      LOAD_BALANCER | lbaas/healthmonitors/$absent | {'faultcode':'Client','faultstring':'Health Monitor $absent not found.','debuginfo':null}
      """)
  void eachServiceHasItsOwnNotFoundBodyAndARequestId(Service service, String path, String body) {
    var answer = get(service, path);
    answer.expect(404);
    assertThat(answer.json()).isEqualTo(json(body));
    assertThat(answer.header("X-Openstack-Request-Id")).startsWith("req-");
  }

  @Test
  void aSecretIsFoundUntilItIsDeleted() {
    assumeTrue(endpoint("key-manager").isPresent(), "needs Barbican");
    var reference = post(KEY_MANAGER, "secrets", "{'name':'$run'}").expect(201).asString();
    assertHas(send("GET", reference, "").json(), "{'name':'$run','status':'ACTIVE'}");
    send("DELETE", reference, "").expect(204);
    assertHas(send("GET", reference, "").json(), "{'code':404,'title':'Not Found'}");
  }
}
