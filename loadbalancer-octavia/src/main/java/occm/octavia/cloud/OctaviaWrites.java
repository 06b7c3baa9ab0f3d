package occm.octavia.cloud;

import java.util.LinkedHashMap;
import java.util.function.Function;
import occm.octavia.model.OctaviaAction;
import occm.octavia.model.Ref;
import occm.openstack.api.OpenStackException;
import occm.openstack.octavia.Octavia;
import occm.openstack.octavia.Octavia.Kind;
import occm.openstack.octavia.Offers;
import org.jspecify.annotations.Nullable;

/** Makes the call of each {@link OctaviaAction}. */
record OctaviaWrites(Octavia octavia, Offers offers) {
  /** Returns the ID of the load balancer that is now pending. */
  String write(OctaviaAction action, Function<Ref, String> ids) {
    return switch (action) {
      case OctaviaAction.CreateLoadBalancer create -> {
        var created = octavia.create(Kind.LOAD_BALANCER, create.fields());
        if (!create.fields().containsKey("provider") && !create.fields().containsKey("flavor_id")) {
          offers.noteDefaultProvider(created.provider());
        }
        yield created.id();
      }
      case OctaviaAction.Write write -> {
        write(write, ids.apply(write.target()));
        yield ids.apply(write.loadBalancer());
      }
    };
  }

  /** Whether the load balancer became pending after it was read, as in a failover. */
  static boolean isBusy(OpenStackException failure) {
    var words = failure.problem().cause();
    return failure.status() == 409
        && (words.contains("immutable") || words.contains("Invalid state"));
  }

  private void write(OctaviaAction.Write write, String id) {
    switch (write) {
      case OctaviaAction.DeleteLoadBalancer delete when delete.cascade() ->
          octavia.deleteWithChildren(id);
      case OctaviaAction.DeleteLoadBalancer _ -> octavia.delete(Kind.LOAD_BALANCER, id);
      case OctaviaAction.Create create -> {
        var fields = new LinkedHashMap<String, @Nullable Object>(create.fields());
        boolean onLoadBalancer = create.target().equals(create.loadBalancer());
        fields.put(
            onLoadBalancer
                ? "loadbalancer_id"
                : create.kind() == Kind.POOL ? "listener_id" : "pool_id",
            id);
        octavia.create(create.kind(), fields);
      }
      case OctaviaAction.Update update -> {
        var fields = new LinkedHashMap<String, @Nullable Object>();
        update.changes().forEach(change -> fields.put(change.field(), change.to()));
        octavia.update(update.kind(), id, fields);
      }
      case OctaviaAction.Delete delete -> octavia.delete(delete.kind(), id);
      case OctaviaAction.SetMembers set when set.additive() ->
          octavia.mergeMembers(id, set.members());
      case OctaviaAction.SetMembers set -> octavia.replaceMembers(id, set.members());
      case OctaviaAction.AddMember add -> octavia.addMember(id, add.fields());
      case OctaviaAction.UpdateMember set -> octavia.updateMember(id, set.id(), set.fields());
      case OctaviaAction.RemoveMember remove -> octavia.removeMember(id, remove.id());
    }
  }
}
