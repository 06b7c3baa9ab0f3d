package occm.metadata;

/**
 * The server that this process runs on.
 *
 * @param uuid its Nova ID, never empty
 * @param name its name in Nova, or empty
 * @param availabilityZone its zone, or empty
 */
public record InstanceMetadata(String uuid, String name, String availabilityZone) {}
