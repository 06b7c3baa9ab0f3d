package occm.octavia.model;

/** An entry of the owner's status: an IP address with its {@code ipMode}, or a host name. */
public record PublishedAddress(String ip, String hostname, String ipMode) {}
