package occm.octavia.cloud.write;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.openstack.api.OpenStackException;
import occm.openstack.octavia.Octavia;
import occm.openstack.octavia.Octavia.Kind;
import occm.openstack.octavia.Offers;
import org.jspecify.annotations.Nullable;

/** Makes the call of each {@link OctaviaAction}. */
record OctaviaWrites(Octavia octavia, Offers offers) {
  private static final Pattern REFUSING_PROVIDER =
      Pattern.compile("Provider '([\\w-]{1,64})' (?:reports error|does not support)");

  /** Returns the ID of the load balancer that is now pending. */
  String write(OctaviaAction action, Function<Ref, String> ids) {
    return switch (action) {
      case OctaviaAction.CreateLoadBalancer create -> createLoadBalancer(create.fields());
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

  /** Only the response to a create, even a refused create, shows the default provider. */
  private String createLoadBalancer(Map<String, @Nullable Object> fields) {
    boolean byDefault = !fields.containsKey("provider") && !fields.containsKey("flavor_id");
    try {
      var created = octavia.create(Kind.LOAD_BALANCER, fields);
      if (byDefault) {
        offers.noteDefaultProvider(created.provider());
      }
      return created.id();
    } catch (OpenStackException failure) {
      var named = REFUSING_PROVIDER.matcher(failure.problem().cause());
      if (byDefault && named.find()) {
        offers.noteDefaultProvider(named.group(1));
      }
      throw failure;
    }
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
      case OctaviaAction.SetMembers set when set.scope() != OctaviaAction.SetMembers.Scope.ALL ->
          octavia.mergeMembers(id, set.members());
      case OctaviaAction.SetMembers set -> octavia.replaceMembers(id, set.members());
      case OctaviaAction.AddMember add -> octavia.addMember(id, add.fields());
      case OctaviaAction.UpdateMember set -> octavia.updateMember(id, set.id(), set.fields());
      case OctaviaAction.RemoveMember remove -> octavia.removeMember(id, remove.member().id());
    }
  }
}
