package occm.openstack.network;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * A Neutron network.
 *
 * @param subnets their IDs, including those that the project may not read
 */
public record Network(
    String id,
    String name,
    List<String> subnets,
    @JsonProperty("router:external") boolean external) {}
