package occm.sim;

import static occm.sim.http.Service.COMPUTE;
import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.sim.keystone.Accounts;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AccountsTest extends InProcess {
  @Test
  void aTokenExpiresByTheClock() {
    pass(3599);
    assertThat(get(COMPUTE, "servers").status()).isEqualTo(200);
    pass(1);
    assertThat(get(COMPUTE, "servers").status()).isEqualTo(401);
  }

  @Test
  void aNewPasswordEndsTheOldOneAndItsTokens() {
    cloud.accounts().setPassword(ids.userId(), "new");
    assertThat(get(COMPUTE, "servers").status()).isEqualTo(401);
    assertThat(login(cloud, Topology.USER, Topology.PASSWORD, Topology.PROJECT).status())
        .isEqualTo(401);
    assertThat(login(cloud, Topology.USER, "new", Topology.PROJECT).status()).isEqualTo(201);
  }

  @Test
  void onlyTheTrusteeUsesATrust() {
    var scope = object("OS-TRUST:trust", object("id", ids.trustId()));
    var trustee =
        login(
            cloud,
            "password",
            object("user", object("id", ids.trusteeUserId(), "password", Topology.PASSWORD)),
            scope);
    var trustor =
        login(
            cloud,
            "password",
            object("user", object("id", ids.userId(), "password", Topology.PASSWORD)),
            scope);
    assertThat(body(trustee).at("/token/project/id").stringValue()).isEqualTo(ids.projectId());
    assertThat(trustor.status()).isEqualTo(403);
  }

  @Test
  void anotherProjectSeesNothingOfOurs() {
    var server = cloud.servers().add("w");
    var balancer = newBalancer("");
    cloud
        .accounts()
        .grant(
            ids.userId(),
            cloud.accounts().addProject("other", Accounts.Domain.DEFAULT).id(),
            false);
    token = tokenOf(login(cloud, Topology.USER, Topology.PASSWORD, "other"));
    assertThat(get(COMPUTE, "servers/" + server.id()).status()).isEqualTo(404);
    assertThat(get(LOAD_BALANCER, "lbaas/loadbalancers/" + balancer).status()).isEqualTo(403);
    assertThat(body(get(NETWORK, "ports")).path("ports")).isEmpty();
    assertThat(body(get(LOAD_BALANCER, "lbaas/loadbalancers")).path("loadbalancers")).isEmpty();
  }

  @Test
  void anAdministratorListsOtherProjectsUnlessItFilters() {
    cloud.servers().add("w");
    createBalancer("");
    token = tokenOf(login(cloud, Topology.ADMIN_USER, Topology.PASSWORD, "admin"));
    assertThat(body(get(LOAD_BALANCER, "lbaas/loadbalancers")).path("loadbalancers")).hasSize(1);
    assertThat(
            body(get(LOAD_BALANCER, "lbaas/loadbalancers?project_id=" + ids.adminProjectId()))
                .path("loadbalancers"))
        .isEmpty();
    assertThat(body(get(NETWORK, "routers")).path("routers")).hasSize(1);
    assertThat(body(get(COMPUTE, "servers")).path("servers")).isEmpty();
    assertThat(body(get(COMPUTE, "servers?all_tenants=1")).path("servers")).hasSize(1);
  }

  @Test
  void aServiceCanJoinTheCatalogLater() {
    cloud.settings().inCatalog(LOAD_BALANCER, false);
    assertThat(catalog().findValuesAsString("type"))
        .contains("compute")
        .doesNotContain("load-balancer");
    cloud.settings().inCatalog(LOAD_BALANCER, true);
    assertThat(catalog().findValuesAsString("type")).contains("load-balancer");
  }

  @Test
  void everyInterfaceOfARegionShowsThatRegionsServers() {
    cloud.servers().add("w");
    cloud.settings().regions(List.of("Region Two", Topology.REGION));
    var nova =
        catalog()
            .valueStream()
            .filter(service -> text(service, "type").equals("compute"))
            .findFirst()
            .orElseThrow();
    assertThat(
            items(nova, "endpoints").stream()
                .map(
                    endpoint ->
                        body(call("GET", text(endpoint, "url") + "/servers", ""))
                            .path("servers")
                            .size()))
        .containsExactly(0, 0, 0, 1, 1, 1);
  }

  private JsonNode catalog() {
    return body(login(cloud, Topology.USER, Topology.PASSWORD, Topology.PROJECT))
        .at("/token/catalog");
  }
}
