package com.acme;

/** Pricing takes two thirds of a checkout, the receipt the rest, and logging next to nothing. */
public final class Shop {
  private long state = 1;

  public void checkOut() {
    log();
    price();
    printReceipt();
  }

  void log() {
    work(10);
  }

  void price() {
    work(200_000);
  }

  void printReceipt() {
    work(100_000);
  }

  private void work(int steps) {
    long value = state;
    for (int i = 0; i < steps; i++) {
      value = value * 6364136223846793005L + (value >>> 33) + 1;
    }
    state = value;
  }
}
