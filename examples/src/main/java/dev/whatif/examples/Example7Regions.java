package dev.whatif.examples;

import dev.whatif.InRegion;
import dev.whatif.Region;
import java.security.MessageDigest;

/**
 * Regions answer questions that no line can. Small and large carts are priced by the same line, and one cart in four is large.
 *
 * <pre>
 * ./whatif run --progress region:checkout --duration 15s -- \
 *     java -cp examples/target/whatif-examples.jar dev.whatif.examples.Example7Regions
 * </pre>
 *
 * <p>whatif finds the regions by itself, and shows them as a tree. Pricing large carts takes 45% of a checkout, pricing small
 * ones 15% and paying 40%, and that is what each is worth. {@code reindex} uses as much CPU as all of them, and is worth
 * nothing. {@code --target 'region:pricing(cart=large)'} asks the one question alone.
 */
public final class Example7Regions {
  private final Harness harness = new Harness();
  private final MessageDigest till = Harness.hasher();
  private final MessageDigest indexer = Harness.hasher();
  private final byte[] smallCart = Harness.dataFor(100);
  private final byte[] largeCart = Harness.dataFor(900);
  private final byte[] payment = Harness.dataFor(200);
  private final byte[] catalogue = Harness.dataFor(500);
  private int carts;

  private Example7Regions() {}

  public static void main(String[] args) throws InterruptedException {
    Example7Regions shop = new Example7Regions();
    Harness.repeat("till", shop::checkOut);
    Harness.repeat("indexer", shop::reindex);
    shop.harness.measure(args, "checkouts");
  }

  @InRegion("checkout")
  private void checkOut() {
    boolean large = ++carts % 4 == 0;
    try (Region pricing = Region.enter("pricing")) {
      pricing.with("cart", large ? "large" : "small");
      till.digest(large ? largeCart : smallCart);
    }
    pay();
    harness.countOne();
  }

  @InRegion
  private void pay() {
    till.digest(payment);
  }

  @InRegion
  private void reindex() {
    indexer.digest(catalogue);
  }
}
