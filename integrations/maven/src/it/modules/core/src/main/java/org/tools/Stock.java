package org.tools;

/** A library class with a main method that nobody wants to have run by accident. */
public final class Stock {
  public static void main(String[] args) {
    System.out.println("the stock is wiped");
  }

  public static int count() {
    return 7;
  }
}
