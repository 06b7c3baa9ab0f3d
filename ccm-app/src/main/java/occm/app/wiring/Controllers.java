package occm.app.wiring;

import java.util.List;
import occm.core.queue.Scheduler;
import occm.openstack.config.SectionSpec;

/** Builds the controllers, and what they share. */
public final class Controllers {
  /** The sections of cloud.conf beyond [Global] and [Metadata]. */
  public static final List<SectionSpec> SECTIONS = List.of();

  private final ControllerContext context;

  public Controllers(ControllerContext context) {
    this.context = context;
  }

  /** Registers the controller's work. False if the configuration gives it nothing to do. */
  public boolean start(Controller controller, Scheduler scheduler) {
    return switch (controller) {
      case CLOUD_NODE -> false;
      case CLOUD_NODE_LIFECYCLE -> false;
      case ROUTE -> false;
      case SERVICE -> false;
    };
  }
}
