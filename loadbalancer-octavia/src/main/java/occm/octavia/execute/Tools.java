package occm.octavia.execute;

import occm.core.queue.Scheduler;
import occm.core.time.Timekeeper;
import occm.octavia.observed.Cloud;

/** What the writes of all Services share. */
public record Tools(Cloud cloud, AbandonedPorts abandonedPorts, GroupMembership membership) {
  public static Tools of(Cloud cloud, Scheduler scheduler, Timekeeper time) {
    return new Tools(cloud, new AbandonedPorts(cloud, scheduler), new GroupMembership(cloud, time));
  }
}
