package com.acme;

import dev.whatif.junit.Gains;
import dev.whatif.junit.Whatif;
import java.io.IOException;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The tests whose names start with "fails" are meant to. They come first, so that the others follow a broken run. */
@TestMethodOrder(MethodOrderer.MethodName.class)
class ShopTest {
  private final Shop shop = new Shop();
  private int passes;

  @Test
  @Whatif(duration = "5s", options = "speedups=0,75")
  @Gains(target = "com.acme.Shop#log", lessThan = 20)
  void loggingGainsLittle() {
    shop.checkOut();
  }

  @Test
  @Whatif(duration = "5s", options = "speedups=0,75")
  @Gains(target = "com.acme.Shop#price", lessThan = 2)
  @Gains(target = "com.acme.Shop#lgo", lessThan = 2)
  void failsOnAFalseClaimAndOnAMisspeltName() {
    shop.checkOut();
  }

  @Test
  @Whatif(duration = "50ms")
  @Gains(target = "com.acme.Shop#log", lessThan = 2)
  void failsForLackOfData() {
    shop.checkOut();
  }

  @Test
  @Whatif(duration = "1h")
  void failsAtALaterPass() throws IOException {
    shop.checkOut();
    if (++passes == 100) {
      throw new IOException("out of stock");
    }
  }

  @Test
  @Whatif(options = "scop=com.acme")
  void failsOnABadOption() {}

  @Test
  @Gains(target = "com.acme.Shop#log", lessThan = 2)
  void failsWithoutWhatif() {}
}
