package occm.core.gate;

import occm.core.model.Condition;
import occm.core.model.GatedPod;

/**
 * Writes a Pod's gate. A Pod that has gone, or has been replaced by one of its name, is passed
 * over.
 */
public interface GateWriter {
  void set(GatedPod pod, Condition gate);
}
