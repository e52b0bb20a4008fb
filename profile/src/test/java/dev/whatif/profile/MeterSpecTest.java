package dev.whatif.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeterSpecTest {
  @Test
  void tagsSurviveTheAgentsArgument() {
    String meter = "micrometer:http.server.requests(uri=/cart/{id},status=200, error=)";
    Options options = Options.parseAgentArgument(Options.parseAgentArgument("latency=" + meter + ",seed=1").toAgentArgument());
    assertThat(options.latency()).isEmpty();
    assertThat(options.meters()).containsExactly(new MeterSpec(meter, PointKind.LATENCY, "http.server.requests",
        Map.of("uri", "/cart/{id}", "status", "200", "error", "")));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      micrometer:                 | the name is missing
      micrometer:a{b=c}           | tags go in parentheses
      micrometer:a(b=c            | tags go in parentheses
      micrometer:a(b)             | is not KEY=VALUE
      micrometer:a(b=c,b=d)       | only one value
      micrometer:a..micrometer:b  | its own beginning and end
      """)
  void aMalformedMeterIsRefused(String text, String why) {
    assertThatThrownBy(() -> MeterSpec.parse(text, PointKind.LATENCY)).isInstanceOf(BadInputException.class)
        .hasMessageContaining(why);
  }
}
