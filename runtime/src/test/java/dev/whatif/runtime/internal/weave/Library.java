package dev.whatif.runtime.internal.weave;

/** A superclass out of scope. */
public class Library {
  public int size() {
    return Trace.step("inherited");
  }
}
