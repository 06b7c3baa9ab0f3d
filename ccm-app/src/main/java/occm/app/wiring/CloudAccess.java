package occm.app.wiring;

import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import occm.app.flags.FlagException;
import occm.app.flags.FlagValues;
import occm.app.flags.Flags;
import occm.core.safety.WriteGuard;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.ServiceType;
import occm.openstack.session.CloudConnection;
import occm.openstack.session.SessionContext;

/** Opens the connection to the OpenStack that the flags describe. */
public final class CloudAccess {
  private CloudAccess() {}

  /** Reads and checks cloud.conf, and sends nothing yet. */
  public static CloudConnection open(FlagValues flags, WriteGuard guard, MeterRegistry registry) {

    var agents = flags.get(Flags.USER_AGENT).stream().filter(agent -> !agent.isEmpty()).toList();
    var context = SessionContext.real(registry, guard, Build.of(flags).version(), agents);
    return CloudConnection.open(file(flags), Controllers.SECTIONS, context);
  }

  public static Path file(FlagValues flags) {
    var file = flags.get(Flags.CLOUD_CONFIG);
    if (file.isEmpty()) {
      throw new FlagException(
          "No cloud.conf is named.", "Pass %s=FILE.".formatted(Flags.CLOUD_CONFIG));
    }
    return Path.of(file);
  }

  /** The cheapest read that proves Nova's address, certificate and policy. */
  public static void readNova(OpenStack openStack) {
    openStack.api(ServiceType.COMPUTE).send(Call.get("server_list", "servers").where("limit", "1"));
  }
}
