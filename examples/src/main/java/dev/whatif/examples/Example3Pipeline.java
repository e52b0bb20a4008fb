package dev.whatif.examples;

import dev.whatif.Progress;
import java.security.MessageDigest;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/**
 * A pipeline runs at the pace of its slowest stage. One thread decodes frames and another encodes them.
 *
 * <pre>
 * ./whatif run --duration 10s -- \
 *     java -cp examples/target/whatif-examples.jar dev.whatif.examples.Example3Pipeline
 * </pre>
 *
 * <p>{@code decode} has no effect. The curve of {@code encode} rises until it is 40% faster, and then levels off, because
 * {@code decode} has become the slowest stage. The curve says when to stop optimising.
 */
public final class Example3Pipeline {
  private final Harness harness = new Harness();
  private final BlockingQueue<byte[]> frames = new ArrayBlockingQueue<>(4);
  private final MessageDigest decoder = Harness.hasher();
  private final MessageDigest encoder = Harness.hasher();
  private final byte[] packet = Harness.dataFor(300);
  private final byte[] frame = Harness.dataFor(500);

  private Example3Pipeline() {}

  public static void main(String[] args) throws InterruptedException {
    Example3Pipeline pipeline = new Example3Pipeline();
    Harness.repeat("decoder", pipeline::decode);
    Harness.repeat("encoder", pipeline::encode);
    pipeline.harness.measure(args, "frames");
  }

  private void decode() throws InterruptedException {
    decoder.digest(packet);
    frames.put(frame);
  }

  private void encode() throws InterruptedException {
    byte[] next = frames.take();
    encoder.digest(next);
    harness.countOne();
    Progress.mark("frame");
  }
}
