package occm.core.node;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import occm.core.model.NodeAddress;
import occm.core.text.GoDuration;

/** One write to a Node. */
public sealed interface NodeStep {
  String describe();

  record SetAddresses(List<NodeAddress> addresses) implements NodeStep {
    @Override
    public String describe() {
      return addresses.stream()
          .map(entry -> entry.type() + " " + entry.address())
          .collect(joining(", ", "set the addresses to ", ""));
    }
  }

  /** Sets the provider ID and the labels, and lifts the uninitialized taint, all or nothing. */
  record Initialise(String providerId, Map<String, String> labels) implements NodeStep {
    @Override
    public String describe() {
      return "initialise as %s with the labels %s".formatted(providerId, new TreeMap<>(labels));
    }
  }

  record SetLabels(Map<String, String> labels) implements NodeStep {
    @Override
    public String describe() {
      return "set the labels " + new TreeMap<>(labels);
    }
  }

  record AddShutdownTaint() implements NodeStep {
    @Override
    public String describe() {
      return "add the shutdown taint";
    }
  }

  record RemoveShutdownTaint() implements NodeStep {
    @Override
    public String describe() {
      return "remove the shutdown taint";
    }
  }

  record AddOutOfServiceTaint(Duration after) implements NodeStep {
    @Override
    public String describe() {
      return "add the out-of-service taint, once the server has been stopped for "
          + GoDuration.format(after);
    }
  }

  /** Leaves a taint of that key which someone else set. */
  record RemoveOutOfServiceTaint() implements NodeStep {
    @Override
    public String describe() {
      return "remove the out-of-service taint";
    }
  }

  record Delete() implements NodeStep {
    @Override
    public String describe() {
      return "delete the Node, whose server has gone";
    }
  }
}
