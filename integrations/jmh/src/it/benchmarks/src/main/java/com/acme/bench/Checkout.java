package com.acme.bench;

import com.acme.shop.Cart;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

@State(Scope.Thread)
public class Checkout {
  /** The percentage of an order that is pricing. The rest is packing. */
  @Param({"80", "20"})
  public int pricing;

  @Param("100000")
  public int steps;

  private final Cart cart = new Cart();
  private boolean warmingUp;

  @Setup(Level.Iteration)
  public void begin(IterationParams iteration) {
    warmingUp = iteration.getType() == IterationType.WARMUP;
  }

  /** Filling the cart stands for work that only a cold program does. */
  @Benchmark
  @OperationsPerInvocation(1000)
  public long order() {
    return warmingUp ? cart.fill(steps) : cart.price(steps * pricing / 100) + cart.pack(steps * (100 - pricing) / 100);
  }

  @State(Scope.Thread)
  public static class Filled {
    private final Cart cart = new Cart();

    @Setup(Level.Invocation)
    public void fill() {
      cart.fill(300_000);
    }

    @Benchmark
    public long price() {
      return cart.price(100_000);
    }
  }

  @State(Scope.Thread)
  public static class Tiny {
    private final Cart cart = new Cart();

    @Benchmark
    public long step() {
      return cart.price(2);
    }
  }

  @State(Scope.Thread)
  public static class Team {
    private final Cart cart = new Cart();

    @Benchmark
    @Group("both")
    public long pricer() {
      return cart.price(100_000);
    }

    @Benchmark
    @Group("both")
    public long packer() {
      return cart.pack(100_000);
    }
  }
}
