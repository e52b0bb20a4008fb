package dev.whatif;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RegionTest {
  @Test
  void withoutTheAgentNothingIsMadeOrCalled() {
    Object value = new Object() {
      @Override
      public String toString() {
        throw new AssertionError();
      }
    };
    try (Region region = Region.enter("pricing").with("cart", value); Region excluded = Region.exclude()) {
      region.cancel();
      assertThat(region).isSameAs(excluded);
    }
    Runnable task = () -> { };
    assertThat(Region.carry(task)).isSameAs(task);
  }
}
