package occm.sim;

import static occm.sim.http.Service.COMPUTE;
import static occm.sim.http.Service.NETWORK;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.List;
import occm.sim.http.Endpoint;
import occm.sim.keystone.Accounts;
import occm.sim.rest.Caller;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a new cloud holds. The project {@code demo} has the networks {@code private} (IPv4 and IPv6,
 * routed to the external {@code public}) and {@code storage} (not routed).
 */
public record Topology(
    String projectId,
    String userId,
    String adminProjectId,
    String adminUserId,
    String trusteeUserId,
    String trustId,
    String applicationCredentialId,
    String publicNetworkId,
    String publicSubnetId,
    String privateNetworkId,
    String privateSubnetId,
    String privateIpv6SubnetId,
    String storageNetworkId,
    String storageSubnetId,
    String routerId,
    String flavorId) {
  public static final String REGION = Endpoint.HOME_REGION;
  public static final String PROJECT = "demo";
  public static final String USER = "demo";
  public static final String ADMIN_USER = "admin";
  public static final String FLAVOR = "m1.tiny";
  public static final String APPLICATION_CREDENTIAL = "occm";

  /** Every user's password, and the application credential's secret. */
  public static final String PASSWORD = "simulated-password";

  static Topology build(Simulator cloud, Addressing addressing) {
    var accounts = cloud.accounts();
    var domain = Accounts.Domain.DEFAULT;
    var project = accounts.addProject(PROJECT, domain).id();
    var adminProject = accounts.addProject("admin", domain).id();
    var user = accounts.addUser(USER, domain, PASSWORD).id();
    var adminUser = accounts.addUser(ADMIN_USER, domain, PASSWORD).id();
    var trustee = accounts.addUser("trustee", domain, PASSWORD).id();
    accounts.grant(user, project, false);
    accounts.grant(adminUser, project, true);
    accounts.grant(adminUser, adminProject, true);

    var admin = new Client(cloud, new Caller(adminUser, adminProject, true));
    var tenant = new Client(cloud, new Caller(user, project, false));
    var external = create(admin, "network", object("name", "public", "router:external", true));
    var externalSubnet = subnet(admin, external, "public-subnet", addressing.publicRange());
    var inner = create(tenant, "network", object("name", "private"));
    var innerSubnet = subnet(tenant, inner, "private-subnet", addressing.privateRange());
    var innerIpv6 =
        create(
            tenant,
            "subnet",
            object(
                "name",
                "private-ipv6-subnet",
                "network_id",
                inner,
                "cidr",
                "fd00:10::/64",
                "ip_version",
                6,
                "ipv6_address_mode",
                "slaac",
                "ipv6_ra_mode",
                "slaac"));
    var storage = create(tenant, "network", object("name", "storage"));
    var storageSubnet = subnet(tenant, storage, "storage-subnet", addressing.storageRange());
    var router =
        create(
            tenant,
            "router",
            object("name", "router", "external_gateway_info", object("network_id", external)));
    for (var subnet : List.of(innerSubnet, innerIpv6)) {
      tenant.put(
          NETWORK, "routers/" + router + "/add_router_interface", object("subnet_id", subnet));
    }
    var flavor =
        text(
            admin.post(COMPUTE, "flavors", object("flavor", object("name", FLAVOR))).path("flavor"),
            "id");
    return new Topology(
        project,
        user,
        adminProject,
        adminUser,
        trustee,
        accounts.addTrust(user, trustee, project),
        accounts.addApplicationCredential(user, project, APPLICATION_CREDENTIAL, PASSWORD),
        external,
        externalSubnet,
        inner,
        innerSubnet,
        innerIpv6,
        storage,
        storageSubnet,
        router,
        flavor);
  }

  private static String subnet(Client owner, String networkId, String name, String range) {
    return create(
        owner,
        "subnet",
        object("name", name, "network_id", networkId, "cidr", range, "ip_version", 4));
  }

  private static String create(Client owner, String kind, ObjectNode fields) {
    return text(owner.post(NETWORK, kind + "s", object(kind, fields)).path(kind), "id");
  }
}
