package com.acme;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ShopTest {
  @Test
  void serves() throws IOException {
    Shop.main(System.getProperty("profile"));
  }
}
