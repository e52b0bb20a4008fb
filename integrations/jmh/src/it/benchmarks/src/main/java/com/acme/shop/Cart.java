package com.acme.shop;

/** Work that takes time in proportion to its steps. */
public final class Cart {
  private long state = 1;

  public long price(int steps) {
    long value = state;
    for (int i = 0; i < steps; i++) {
      value = value * 6364136223846793005L + (value >>> 33) + 1;
    }
    return state = value;
  }

  public long pack(int steps) {
    long value = state;
    for (int i = 0; i < steps; i++) {
      value = value * 6364136223846793005L + (value >>> 33) + 1;
    }
    return state = value;
  }

  public long fill(int steps) {
    long value = state;
    for (int i = 0; i < steps; i++) {
      value = value * 6364136223846793005L + (value >>> 33) + 1;
    }
    return state = value;
  }
}
