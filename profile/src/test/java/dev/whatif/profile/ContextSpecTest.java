package dev.whatif.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The names of regions, inclusive methods and callers, and a run's facts. */
class ContextSpecTest {
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      target=region:pricing                                | region:pricing
      target=region:/a/b( tenant = acme ,cart=large)       | region:/a/b(cart=large,tenant=acme)
      target=region:a(user=me@acme)@Shop#pay               | region:a(user=me@acme)@Shop#pay
      target=region:c++                                    | region:c++
      target=Cart#total+                                   | com.acme.Cart#total+
      target=Cart#total,inclusive                          | com.acme.Cart#total+
      target=Cart.java:42@Shop#pay(int,long)@region:a(b=c) | com.acme.Cart:42@Shop#pay(int,long)@region:a(b=c)
      """)
  void namesATarget(String options, String target) {
    assertThat(Options.parseAgentArgument(options).targets().get(0).targetIn("com.acme.Cart", "total")).hasToString(target);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      target=region:                   | a name or a value is empty
      target=region:a//b               | a name or a value is empty
      target=region:a(b)               | 'b' is not KEY=VALUE
      target=region:a(b=c              | must end with ')'
      target=region:a(b=c,b=d)         | gives 'b' twice
      target=region:a=b                | spells 'a=b' as 'a_b'
      target=Cart#total@               | is not a SPEC
      target=@Shop#pay                 | is not a SPEC
      target=Cart#total@Shop.java:7    | a caller is a method or a region
      target=Cart.java:42,inclusive    | only a method or a region can be inclusive
      progress=Cart#total@Shop#pay     | only a --target can have
      fact=cache                       | expected KEY=VALUE
      fact=cache=on,fact=cache=off     | 'cache' is given twice
      fact=jdk=21                      | whatif itself records 'jdk'
      """)
  void saysWhatIsWrong(String options, String message) {
    assertThatThrownBy(() -> Options.parseAgentArgument(options)).isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aPathMatchesItsEndUnlessItIsWhole() {
    List<String> path = List.of("checkout", "pricing");
    assertThat(Stream.of("pricing", "checkout/pricing", "/checkout/pricing", "/pricing", "checkout", "a/checkout/pricing")
        .filter(name -> RegionSpec.parse("region:" + name).matchesPath(path)))
        .containsExactly("pricing", "checkout/pricing", "/checkout/pricing");
  }

  @Test
  void anyNameOfAProgramsCanBeSpelled() {
    for (String name : List.of("", " a ", "f(x, y)=@\n", "x".repeat(99) + "😀", "x".repeat(99) + " y")) {
      String clean = RegionSpec.cleanName(name);
      RegionSpec spec = new RegionSpec(List.of(clean), true, Map.of(clean, RegionSpec.cleanValue(name)));
      assertThat(Spec.parseTarget(spec.toString()).region()).isEqualTo(spec);
    }
  }

  @Test
  void aProfileKeepsThem(@TempDir Path folder) throws IOException {
    Target line = new Target("Shop", "pay", 7);
    Survey.Caller caller = new Survey.Caller(List.of(line), List.of(line, line), 3);
    List<Entry> entries = List.of(
        new RunStart("r", 1, "Main", "b", "17", 2, "perf", Mode.LINE, 3, List.of(), Map.of("cache", "on"), "nightly"),
        new Survey("r", 4, 5, List.of(new Survey.Share(line, 6, 7, List.of(), List.of(caller))),
            List.of(new Survey.Share(new Target("Cart", "total", 0, true, "@Shop#pay"), 1, 2)), Map.of("Shop", "0a1b")));
    ProfileFileTest.write(folder.resolve("p"), entries);
    assertThat(ProfileFileTest.read(folder.resolve("p"))).isEqualTo(entries);
  }
}
