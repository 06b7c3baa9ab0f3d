package occm.sim;

/** The IPv4 ranges of the standard networks. */
public record Addressing(String privateRange, String storageRange, String publicRange) {
  /** Ranges for a cloud that forwards no traffic. */
  public static final Addressing STANDARD =
      new Addressing("10.0.0.0/20", "10.1.0.0/20", "203.0.113.0/24");

  /** Ranges inside {@code 127.block.0.0/16}. Clouds that forward at once need different blocks. */
  public static Addressing loopback(int block) {
    return new Addressing(
        "127." + block + ".0.0/20", "127." + block + ".16.0/20", "127." + block + ".32.0/22");
  }
}
