package com.acme;

import dev.whatif.junit.Gains;
import dev.whatif.junit.Whatif;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckoutTest {
  private final Shop shop = new Shop();

  @Test
  @Whatif(duration = "20s")
  @Gains(target = "com.acme.Shop#log", lessThan = 2)
  @Gains(target = "com.acme.Shop#price", moreThan = 30)
  void pricingMattersAndLoggingDoesNot() {
    shop.checkOut();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  @Whatif(duration = "12s", options = "mode=method")
  void ranks(int orders) {
    for (int i = 0; i < orders; i++) {
      shop.checkOut();
    }
  }
}
