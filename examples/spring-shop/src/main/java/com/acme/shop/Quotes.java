package com.acme.shop;

import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Quotes a price for a wholesale cart, whose number decides what is in it. */
@RestController
class Quotes {
  private static final int ITEMS = 5000;

  record Quote(long cents, long shippingCents) {}

  private final Catalog catalog;
  private final Carrier carrier;

  Quotes(Catalog catalog, Carrier carrier) {
    this.catalog = catalog;
    this.carrier = carrier;
  }

  @GetMapping("/quote/{cart}")
  Quote quote(@PathVariable long cart) throws ExecutionException, InterruptedException {
    Future<Long> shipping = carrier.shipping(cart);
    Random items = new Random(cart);
    long cents = 0;
    for (int i = 0; i < ITEMS; i++) {
      cents += catalog.price(catalog.code(items.nextInt(Catalog.PRODUCTS)));
    }
    return new Quote(cents, shipping.get());
  }
}
