package dev.whatif.runtime.internal.experiment;

import java.util.List;

/** A way to experiment on a program for the length of one run. */
public interface Study {
  /** Returns when there is nothing left to learn, and throws when the run is over. */
  void conduct() throws Ticker.Stopped;

  /** Records what is still open, and returns sentences for the report on what went wrong. */
  List<String> conclude();
}
