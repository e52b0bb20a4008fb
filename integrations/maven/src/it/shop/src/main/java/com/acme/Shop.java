package com.acme;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;

/** Serves orders until it is stopped. Given a profile, it also ends once that holds a few experiments. */
public final class Shop {
  private static long total;

  public static void main(String... profile) throws IOException {
    System.out.println("open, greeting " + System.getProperty("greeting"));
    while (profile.length == 0 || !hasExperiments(new File(profile[0]))) {
      for (int order = 0; order < 1000; order++) {
        serve();
      }
    }
  }

  private static boolean hasExperiments(File profile) throws IOException {
    return profile.exists() && Files.readString(profile.toPath()).split("\"type\":\"experiment\"").length > 8;
  }

  private static void serve() {
    total = price(total);
  }

  private static long price(long sum) {
    for (int item = 0; item < 100_000; item++) sum = sum * 31 + (sum >>> 7);
    return sum;
  }
}
