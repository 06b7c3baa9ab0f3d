package occm.core.tls;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.Stream;

/** The little ASN.1 that certificates and keys need here. The JDK has no public API for it. */
public final class Der {
  private Der() {}

  public static byte[] sequence(byte[]... items) {
    return tagged(0x30, items);
  }

  public static byte[] integer(BigInteger value) {
    return tagged(0x02, value.toByteArray());
  }

  public static byte[] octetString(byte[] value) {
    return tagged(0x04, value);
  }

  /** The first element of a sequence, with its header. */
  static byte[] firstOf(byte[] sequence) {
    var der = ByteBuffer.wrap(sequence);
    readHeader(der);
    int start = der.position();
    int length = readHeader(der);
    return Arrays.copyOfRange(sequence, start, der.position() + length);
  }

  /** Up to 65,535 bytes. */
  public static byte[] tagged(int tag, byte[]... parts) {
    int length = Stream.of(parts).mapToInt(part -> part.length).sum();
    var out = new ByteArrayOutputStream();
    out.write(tag);
    if (length > 0xff) {
      out.write(0x82);
      out.write(length >> 8);
    } else if (length > 0x7f) {
      out.write(0x81);
    }
    out.write(length);
    Stream.of(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }

  /** Moves to the content of an element, and returns its length. */
  private static int readHeader(ByteBuffer der) {
    der.get();
    int first = Byte.toUnsignedInt(der.get());
    int length = first < 0x80 ? first : 0;
    for (int i = 0x80; i < first; i++) {
      length = (length << 8) | Byte.toUnsignedInt(der.get());
    }
    return length;
  }
}
