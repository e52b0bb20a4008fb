package com.acme;

import org.tools.Stock;

public final class App {
  public static void main(String[] args) {
    System.out.println("in stock: " + Stock.count());
  }
}
