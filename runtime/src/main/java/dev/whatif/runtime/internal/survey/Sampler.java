package dev.whatif.runtime.internal.survey;

/** Samples where the program's threads use the CPU, in stretches. One thread at a time may call it. */
public interface Sampler extends AutoCloseable {
  /** Frames kept of each stack, from the innermost. */
  int MAX_DEPTH = 256;

  /** The backend, as {@code --backend} spells it. */
  String name();

  /** Begins a stretch, unless one is under way. */
  void start();

  /** Ends the stretch, if there is one, and adds its samples to the tally. */
  void stop(Tally into);

  /** Ends any stretch and drops its samples. */
  @Override
  void close();
}
