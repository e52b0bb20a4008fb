package dev.whatif.spark.internal.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Options;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  static final Application SHOP = new Application("com.acme.Main", "build", "com.acme", ClassLoader.getSystemClassLoader());

  @Test
  void executorsGetTheirPartOfTheOptionsAndTheDefaultScope() {
    Settings settings = Settings.of(Map.of("target", "Cart#total(int,String), Cart.java:42", "speedups", "0,50"), SHOP);
    Options executors = Options.parseAgentArgument(settings.forExecutors());
    assertThat(executors.targets()).map(Object::toString).containsExactly("Cart#total(int,String)", "Cart.java:42");
    assertThat(executors.scope()).containsExactly("com.acme");
    assertThat(settings.forDriver().speedups()).containsExactly(0.5);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', value = {
      "mode | lines | spark.whatif.mode: ",
      "scpoe | com.acme | Did you mean scope?",
      "latency | Cart#total | is not an option for Spark",
      "target | region:pricing | takes only lines and methods"})
  void aWrongSettingIsNamed(String key, String value, String message) {
    assertThatThrownBy(() -> Settings.of(Map.of(key, value), SHOP))
        .isInstanceOf(BadInputException.class).hasMessageContaining(message);
  }

  @Test
  void aShellNeedsAScope() {
    Application shell = new Application("shell", "build", null, SHOP.loader());
    assertThatThrownBy(() -> Settings.of(Map.of(), shell)).hasMessageContaining("spark.whatif.scope");
    assertThat(Settings.of(Map.of("scope", "com.acme"), shell).forDriver().scope()).containsExactly("com.acme");
  }

  @Test
  void anUnwritableProfileIsNamed(@TempDir Path folder) {
    Options options = Settings.of(Map.of("output", folder.resolve("missing/p.jsonl").toString()), SHOP).forDriver();
    assertThatThrownBy(() -> Director.start(options, SHOP))
        .isInstanceOf(BadInputException.class).hasMessageContainingAll("spark.whatif.output", "missing");
  }
}
