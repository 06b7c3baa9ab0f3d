package occm.app.command.rollback;

import occm.core.model.Service;

/**
 * One thing that would change under upstream's controller.
 *
 * @param fix what to do before the rollback
 */
public record Effect(String cause, String fix) {

  Effect of(Service service) {
    return new Effect("Service " + service.name() + ": " + cause, fix);
  }
}
