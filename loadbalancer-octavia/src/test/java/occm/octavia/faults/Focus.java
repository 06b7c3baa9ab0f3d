package occm.octavia.faults;

import java.util.List;
import occm.octavia.faults.check.Setup;

/** A feature that gets a third of a history's events, since its faults need several in a row. */
enum Focus {
  PORTS,
  DUAL_STACK,
  FLOATING_IP,
  PROVIDER,
  PROTECTION;

  /** Added to those that the seed chose. */
  List<Setup.Option> options() {
    return this == DUAL_STACK ? List.of(Setup.Option.DUAL_STACK) : List.of();
  }

  /** Turns the feature on for a Service. */
  Event start(Choices random, String service) {
    return switch (this) {
      case PORTS -> new ServiceEvent.Edit(service, ServiceField.PORTS, 2);
      case DUAL_STACK -> new ServiceEvent.Edit(service, ServiceField.DUAL_STACK, 1);
      case FLOATING_IP -> new AddressEvent.Pin(service, random.pick(AddressEvent.To.values()));
      case PROVIDER -> new ServiceEvent.Edit(service, ServiceField.PROVIDER, 1);
      case PROTECTION -> new ServiceEvent.Edit(service, ServiceField.PROTECTION, 1);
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
    };
  }

  private static Event edit(Choices random, String service, ServiceField... fields) {
    return new ServiceEvent.Edit(service, random.pick(fields), random.below(3));
  }
}
