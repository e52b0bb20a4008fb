package com.acme.shop;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.springframework.stereotype.Service;

@Service
class Catalog {
  static final int PRODUCTS = 5000;
  private static final Pattern CODE = Pattern.compile("(TOOL|PART|KIT)-[0-9]{4}-(EU|US|ASIA)");

  private final String[] codes = new String[PRODUCTS];
  private final Map<String, Integer> prices = new TreeMap<>();

  Catalog() {
    for (int product = 0; product < PRODUCTS; product++) {
      codes[product] = "PART-%04d-EU".formatted(product);
      prices.put(codes[product], 100 + product % 900);
    }
  }

  String code(int product) {
    return codes[product];
  }

  int price(String code) {
    if (!code.matches(CODE.pattern())) {
      throw new IllegalArgumentException(code);
    }
    return prices.get(code);
  }
}
