package sampled;

import java.io.FileInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/** A thread that takes turns at plain Java and at work done by the JVM's stubs, native code or the kernel, and times both. */
public final class Stubs implements AutoCloseable {
  public enum Kind { ARRAYCOPY, SHA_256, SHA_512, AES, CRC32, BIG_INTEGER, DEFLATER, ALLOCATION, SYSTEM_CALL }

  private static final long TURN_NANOS = 3_000_000;

  private final ThreadMXBean jvm = ManagementFactory.getThreadMXBean();
  private final byte[] in = new byte[1 << 14];
  private final byte[] out = new byte[1 << 15];
  private final MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
  private final MessageDigest sha512 = MessageDigest.getInstance("SHA-512");
  private final Cipher aes = Cipher.getInstance("AES/ECB/NoPadding");
  private final CRC32 crc = new CRC32();
  private final BigInteger big = new BigInteger(2048, new Random(1));
  private final Deflater deflater = new Deflater();
  private final FileInputStream random = new FileInputStream("/dev/urandom");
  private final Thread thread = new Thread(this::takeTurns, "stubs");
  private final Kind kind;
  private volatile boolean closed;
  private volatile Object sink;
  private volatile long number;
  private volatile long foreignNanos;

  public Stubs(Kind kind) throws GeneralSecurityException, IOException {
    this.kind = kind;
    new Random(1).nextBytes(in);
    aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(in, 0, 16, "AES"));
    thread.start();
  }

  /** The CPU time used in {@code foreign} so far. */
  public long foreignNanos() {
    return foreignNanos;
  }

  /** The CPU time used in all so far. */
  public long cpuNanos() {
    return jvm.getThreadCpuTime(thread.getId());
  }

  private void takeTurns() {
    try {
      while (!closed) {
        plain(System.nanoTime() + TURN_NANOS);
        long before = jvm.getCurrentThreadCpuTime();
        foreign(System.nanoTime() + TURN_NANOS);
        foreignNanos += jvm.getCurrentThreadCpuTime() - before;
      }
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  private void plain(long end) {
    long value = number;
    while (System.nanoTime() < end) {
      for (int i = 0; i < 5_000; i++) {
        value = value * 31 + (value >>> 7) + i;
      }
    }
    number = value;
  }

  private void foreign(long end) throws GeneralSecurityException, IOException {
    while (System.nanoTime() < end) {
      switch (kind) {
        case ARRAYCOPY -> System.arraycopy(in, 0, out, 1, in.length);
        case SHA_256 -> sha256.update(in);
        case SHA_512 -> sha512.update(in);
        case AES -> aes.update(in, 0, in.length, out);
        case CRC32 -> crc.update(in);
        case BIG_INTEGER -> sink = big.multiply(big.negate());
        case DEFLATER -> {
          deflater.setInput(in);
          deflater.deflate(out, 0, out.length, Deflater.FULL_FLUSH);
        }
        case ALLOCATION -> sink = new long[1 << 16];
        case SYSTEM_CALL -> number += random.read(out);
      }
    }
  }

  @Override
  public void close() throws IOException, InterruptedException {
    closed = true;
    thread.join();
    random.close();
    deflater.end();
  }
}
