package occm.octavia.model.spec;

import java.time.Instant;

/**
 * What a Service asks of its load balancer as a whole, as seen by the rest of its group.
 *
 * @param settings how many of its settings only the load balancer's host can apply
 */
public record Wishes(int settings, String recreate, Instant created) {}
