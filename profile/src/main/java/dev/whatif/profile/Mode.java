package dev.whatif.profile;

/** The size of the code that one experiment speeds up. */
public enum Mode {
  LINE,
  METHOD
}
