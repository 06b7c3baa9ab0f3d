package occm.octavia.faults;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.faults.check.Setup;

/** A feature that gets a third of a history's events, since its faults need several in a row. */
enum Focus {
  PORTS,
  DUAL_STACK,
  FLOATING_IP,
  PROVIDER,
  PROTECTION,
  GROUP,
  ISOLATION,
  INTRUDER,
  POLICY,
  PATH,
  PODS,
  REBUILD,
  REGIONS;

  private static final String EDGE = "default/edge";

  /** Added to those that the seed chose. */
  List<Setup.Option> options() {
    return switch (this) {
      case DUAL_STACK -> List.of(Setup.Option.DUAL_STACK);
      case ISOLATION, INTRUDER -> List.of(Setup.Option.ISOLATION);
      case POLICY -> List.of(Setup.Option.POLICY);
      case REGIONS -> List.of(Setup.Option.REGIONS);
      case PODS -> List.of(Setup.Option.POD_MEMBERS);
      case PATH -> List.of(Setup.Option.LOCAL_MONITORS);
      case PORTS, FLOATING_IP, PROVIDER, PROTECTION, GROUP, REBUILD -> List.of();
    };
  }

  /** Turns the feature on for {@code web}, and for a second Service where it takes two. */
  List<Event> opening(Choices random) {
    var first = start(random, "web");
    var pause = new Event.Wait(random.pick(0, 2, 8, 15));
    return switch (this) {
      case GROUP -> List.of(first, pause, start(random, "api"));
      case ISOLATION -> List.of(first, pause, new ServiceEvent.Share(Histories.BLOG, "web"));
      case REGIONS -> RegionEvent.opening(random);
      case REBUILD ->
          List.of(
              random.oneIn(2)
                  ? new Event.Together(
                      List.of(new TenantEvent.Join("web", EDGE), new TenantEvent.Join("api", EDGE)))
                  : first,
              new Event.Wait(30),
              edit(
                  random, "web", ServiceField.FLAVOR, ServiceField.PROVIDER, ServiceField.HANDLING),
              first,
              pause);
      case INTRUDER -> List.of(new Event.Wait(15), first);
      case PATH ->
          List.of(
              new NodeEvent.Join("c"),
              first,
              new ServiceEvent.Edit("web", ServiceField.PROVIDER, random.below(2)),
              new ServiceEvent.Edit("web", ServiceField.PORTS, random.below(3)));
      case POLICY ->
          List.of(
              first,
              new ServiceEvent.Edit("web", ServiceField.INTERNAL, 1),
              new TenantEvent.Join("web", EDGE),
              new TenantEvent.Join("api", EDGE),
              new ServiceEvent.Edit("api", ServiceField.INTERNAL, 1),
              new Event.Wait(15));
      case PORTS, DUAL_STACK, FLOATING_IP, PROVIDER, PROTECTION, PODS -> List.of(first);
    };
  }

  private Event start(Choices random, String service) {
    return switch (this) {
      case PORTS -> new ServiceEvent.Edit(service, ServiceField.PORTS, 2);
      case DUAL_STACK -> new ServiceEvent.Edit(service, ServiceField.DUAL_STACK, 1);
      case FLOATING_IP -> new AddressEvent.Pin(service, random.pick(AddressEvent.To.values()));
      case PROVIDER -> new ServiceEvent.Edit(service, ServiceField.PROVIDER, 1);
      case PROTECTION -> new ServiceEvent.Edit(service, ServiceField.PROTECTION, 1);
      case GROUP -> new TenantEvent.Join(service, EDGE);
      case ISOLATION -> new TenantEvent.Invite(service, random.pick("blog", "*", "shop"));
      case INTRUDER -> intrusion(random);
      case PATH -> new ServiceEvent.Edit(service, ServiceField.LOCAL, 1);
      case REGIONS -> RegionEvent.any(random);
      case POLICY -> new TenantEvent.Police("default", true);
      case PODS -> new ServiceEvent.Edit(service, ServiceField.MEMBERS, 1);
      case REBUILD -> new ServiceEvent.RecreateAll(service);
    };
  }

  Event event(Choices random) {
    var service = random.service();
    var recreate = new ServiceEvent.Recreate(service);
    var share = new ServiceEvent.Share(random.pick("api", "db"), "web");
    var create = new ServiceEvent.Create(service);
    var delete = new ServiceEvent.Delete(service);
    var start = start(random, service);
    return switch (this) {
      case PORTS ->
          edit(
              random,
              service,
              ServiceField.PORTS,
              ServiceField.PORT_HANDLING,
              ServiceField.PORT_RANGES,
              ServiceField.BAD_SUFFIX,
              ServiceField.TLS_OPTIONS,
              ServiceField.TLS_OPTIONS,
              ServiceField.HEADERS,
              ServiceField.PROBE,
              ServiceField.LOCAL,
              ServiceField.HANDLING);
      case DUAL_STACK ->
          random.pick(
              start,
              recreate,
              share,
              edit(random, service, ServiceField.DUAL_STACK),
              edit(
                  random,
                  service,
                  ServiceField.RANGES,
                  ServiceField.PORT_RANGES,
                  ServiceField.PORTS));
      case FLOATING_IP ->
          random.pick(
              start,
              start,
              new AddressEvent.Pin(service, AddressEvent.To.USERS),
              random.pick(recreate, share, create, delete),
              edit(
                  random,
                  service,
                  ServiceField.KEEP,
                  ServiceField.INTERNAL,
                  ServiceField.HOSTNAME));
      case PROVIDER ->
          random.pick(
              recreate,
              recreate,
              share,
              edit(random, service, ServiceField.PROVIDER),
              edit(
                  random,
                  service,
                  ServiceField.PROVIDER,
                  ServiceField.RANGES,
                  ServiceField.METHOD));
      case PROTECTION ->
          random.pick(
              start,
              delete,
              delete,
              random.pick(create, share, recreate),
              new AddressEvent.AdoptProtected(service),
              edit(random, service, ServiceField.PROTECTION, ServiceField.TYPE));
      case GROUP -> ofGroups(random);
      case PATH ->
          random.pick(
              start,
              new NodePorts(random.oneIn(2)),
              new TenantEvent.Join(service, EDGE),
              delete,
              edit(
                  random,
                  service,
                  ServiceField.PORTS,
                  ServiceField.NODE_PORTS,
                  ServiceField.MONITOR,
                  ServiceField.PROBE,
                  ServiceField.LOCAL,
                  ServiceField.MEMBERS));
      case REGIONS -> start;
      case REBUILD ->
          random.pick(
              start,
              start,
              random.pick(delete, new CloudEvent.NextBootFails(), new NodeEvent.Join("c")),
              new PodEvent("web", 1, PodEvent.Change.GATED),
              edit(
                  random,
                  service,
                  ServiceField.FLAVOR,
                  ServiceField.PROVIDER,
                  ServiceField.HANDLING,
                  ServiceField.RANGES,
                  ServiceField.PORTS,
                  ServiceField.MEMBERS,
                  ServiceField.INTERNAL));
      case INTRUDER ->
          random.oneIn(3)
              ? random.pick(
                  recreate,
                  delete,
                  ofGroups(random),
                  new AddressEvent.Pin(service, AddressEvent.To.USERS),
                  edit(
                      random,
                      service,
                      ServiceField.KEEP,
                      ServiceField.PROTECTION,
                      ServiceField.INTERNAL))
              : start;
      case POLICY ->
          random.oneIn(5)
              ? ofGroups(random)
              : new Event.Together(
                  List.of(
                      new ServiceEvent.Edit(service, ServiceField.INTERNAL, random.pick(0, 0, 1)),
                      edit(
                          random,
                          service,
                          ServiceField.RANGES,
                          ServiceField.RANGES,
                          ServiceField.PORT_RANGES)));
      case ISOLATION -> random.oneIn(4) ? ofGroups(random) : ofIsolation(random, service);
      case PODS ->
          random.oneIn(3)
              ? random.pick(
                  start,
                  edit(random, service, ServiceField.MEMBERS, ServiceField.PORTS),
                  new NodeEvent.Drain(
                      random.pick("a", "b"),
                      random.pick(NodeEvent.Notice.NONE, NodeEvent.Notice.CORDON)))
              : new PodEvent(
                  "web", random.pick(0, 0, 1, 1, 2, 3), random.pick(PodEvent.Change.values()));
    };
  }

  static Event intrusion(Choices random) {
    var fields =
        Stream.generate(() -> random.pick(Intruder.Field.values()))
            .limit(random.between(1, 5))
            .toList();
    return switch (random.below(7)) {
      case 0 -> new ServiceEvent.Delete(Intruder.SERVICE);
      case 1, 2 -> new OtherCluster.Impersonate(random.service(), fields);
      default -> new Intruder.Copy(random.service(), fields, random.oneIn(2));
    };
  }

  private static Event ofGroups(Choices random) {
    var service = random.pick("web", "web", "api", "api", "db", Histories.BLOG);
    return switch (random.below(10)) {
      case 0, 1, 2, 3, 4 -> new TenantEvent.Join(service, EDGE);
      case 5 -> new TenantEvent.Join(service, random.pick("default/core", "blog/edge"));
      case 6 -> new TenantEvent.Leave(service);
      case 7 -> new ServiceEvent.Delete(service);
      case 8 -> new TenantEvent.Invite(random.service(), random.pick("blog", "blog", ""));
      default -> edit(random, service, ServiceField.INTERNAL, ServiceField.PORTS);
    };
  }

  private static Event ofIsolation(Choices random, String service) {
    var blog = Histories.BLOG;
    return switch (random.below(10)) {
      case 0, 1, 2 -> new ServiceEvent.Share(blog, "web");
      case 3, 4 -> new TenantEvent.Invite(service, random.pick("blog", "*", ""));
      case 5 -> new ServiceEvent.CreateAtAddressOf(blog, "web");
      case 6 ->
          random.pick(
              new ServiceEvent.Create(blog),
              new ServiceEvent.Share(service, blog),
              new AddressEvent.Pin(blog, AddressEvent.To.ANOTHER_SERVICES));
      case 7 -> edit(random, blog, ServiceField.PORTS, ServiceField.HANDLING);
      case 8 ->
          random.pick(
              edit(random, service, ServiceField.KEEP, ServiceField.PROTECTION),
              new AddressEvent.AdoptProtected(blog));
      default -> new ServiceEvent.Delete(random.pick(blog, "web", "web"));
    };
  }

  private static Event edit(Choices random, String service, ServiceField... fields) {
    return new ServiceEvent.Edit(service, random.pick(fields), random.below(3));
  }
}
