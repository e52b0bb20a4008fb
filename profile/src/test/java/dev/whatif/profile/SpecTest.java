package dev.whatif.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecTest {
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      com.acme.Cart#total      | com.acme.Cart      | Cart.java  | true
      com.acme.Cart#total      | com.acme.Cart$Item | Cart.java  | false
      com.acme.Cart#total      | com.acme.Carts     | Carts.java | false
      acme.Cart#total          | com.acme.Cart      | Cart.java  | false
      Cart#total               | com.acme.Cart      |            | true
      Cart#total               | Cart               |            | true
      Cart#total               | com.acme.GoCart    |            | false
      Cart.Item#price          | com.acme.Cart$Item |            | true
      com.acme.Cart$Item#price | com.acme.Cart$Item |            | true
      com.acme.Cart$1#run      | com.acme.Cart$1    |            | true
      com.acme.Cart:42         | com.acme.Cart$1    |            | true
      com.acme.Cart:42         | com.acme.Carts     |            | false
      Cart.java:42             | com.acme.Other     | Cart.java  | true
      Cart.java:42             | com.acme.Cart      |            | false
      Cart.kt:42               | com.acme.CartKt    | Cart.kt    | true
      Cart.scala:42            | com.acme.Cart      | Cart.java  | false
      """)
  void matchesClasses(String text, String binaryName, String sourceFile, boolean matches) {
    Spec spec = Spec.parse(text);
    assertThat(spec.matchesClass(binaryName, sourceFile)).isEqualTo(matches);
    assertThat(spec.mayMatchClass(binaryName)).isEqualTo(matches || spec.isFile());
    assertThat(spec).hasToString(text);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      Item#total                       | total          | (IJ)V                    | true
      Item#total                       | totals         | ()V                      | false
      Item#total()                     | total          | ()I                      | true
      Item#total()                     | total          | (I)I                     | false
      Item#total(int,java.lang.String) | total          | (ILjava/lang/String;)V   | true
      Item#total(int, String)          | total          | (ILjava/lang/String;)V   | true
      Item#total(long,String)          | total          | (ILjava/lang/String;)V   | false
      Item#total(String...)            | total          | ([Ljava/lang/String;)V   | true
      Item#total(byte[][])             | total          | ([[B)V                   | true
      Item#total(byte[])               | total          | ([[B)V                   | false
      Item#total(Map.Entry)            | total          | (Ljava/util/Map$Entry;)V | true
      Item#total(Entry)                | total          | (Ljava/util/Map$Entry;)V | true
      Item#<init>                      | <init>         | ()V                      | true
      Item#new(int)                    | <init>         | (I)V                     | true
      Item#Item                        | <init>         | ()V                      | true
      Item#Cart                        | <init>         | ()V                      | false
      Item#lambda$total$0              | lambda$total$0 | ()V                      | true
      Item:42                          | anything       | ()V                      | true
      """)
  void matchesMethods(String text, String name, String descriptor, boolean matches) {
    assertThat(Spec.parse(text).matchesMethod("com.acme.Cart$Item", name, descriptor)).isEqualTo(matches);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      com.acme.Cart.total  | needs #method or :line
      Cart::total          | needs #method or :line
      Cart#                | not a method's name
      com..Cart#total      | not a class's name
      Cart:0               | line number
      Cart:99999999999     | line number
      Cart.java#total      | not to a file
      src/Cart.java:3      | without its folder
      Cart#total(int       | must end with
      Cart#total(List<X>)  | not a type
      """)
  void saysWhatIsWrong(String text, String why) {
    assertThatThrownBy(() -> Spec.parse(text)).isInstanceOf(BadInputException.class).hasMessageContainingAll(text, why);
  }

  @Test
  void latencyIsAMethodOrARange() {
    assertThat(LatencySpec.parse("A#b(int...)")).isEqualTo(new LatencySpec(Spec.parse("A#b(int...)"), null));
    assertThat(LatencySpec.parse("A#b(int...)..A.java:9"))
        .isEqualTo(new LatencySpec(Spec.parse("A#b(int...)"), Spec.parse("A.java:9"))).hasToString("A#b(int...)..A.java:9");
    assertThatThrownBy(() -> LatencySpec.parse("A:4")).hasMessageContaining("BEGIN..END");
  }
}
