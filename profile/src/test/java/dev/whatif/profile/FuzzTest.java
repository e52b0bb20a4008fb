package dev.whatif.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Option.Setting;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every parser either takes its input or refuses it with a printable message. Nothing else may be thrown. */
class FuzzTest {
  private static final List<String> PIECES = List.of("#", ":", ".", "..", ",", "(", ")", "[", "]", "{", "}", "\"", "\\", "=", "%",
      "%4", "%ff", "$", "-", " ", "\n", "\0", "\u001b", "é", "\uD83D\uDE00", "0", "9999999999", "1e999", "null", ".java", "a");

  private final Random random = new Random(1);

  private interface Parser {
    void parse(String text) throws IOException;
  }

  private void fuzz(String sample, int rounds, Parser parser) throws IOException {
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
      StringBuilder text = new StringBuilder(sample);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length() + 1);
        text.replace(at, at + random.nextInt(4), random.nextInt(4) == 0 ? "" : piece());
      }
      try {
        parser.parse(text.toString());
      } catch (BadInputException e) {
        assertThat(e.getMessage()).isNotBlank().doesNotContainPattern("\\p{Cntrl}");
        refused++;
      }
    }
    assertThat(refused).isStrictlyBetween(0, rounds);
  }

  private String piece() {
    return PIECES.get(random.nextInt(PIECES.size()));
  }

  @Test
  void specs() throws IOException {
    for (String sample : List.of("a.B$C#d(int[],e.F...)", "B.java:42..a.B:7", "A#b")) {
      fuzz(sample, 10_000, text -> {
        LatencySpec spec = LatencySpec.parse(text);
        assertThat(spec).hasToString(text);
        spec.begin().matchesClass("a.B$C", null);
        spec.begin().matchesMethod("a.B$C", "d", "([I[Le/F;)V");
      });
    }
  }

  @Test
  void options() throws IOException {
    fuzz("progress=a.B#c(int,long),speedups=0,25%,scope=a.*,duration=3s,verify,seed=1,max-slowdown=5%,output=f", 20_000, text -> {
      String argument = Options.parseAgentArgument(text).toAgentArgument();
      assertThat(Options.parseAgentArgument(argument).toAgentArgument()).isEqualTo(argument);
    });
  }

  @Test
  void anyValueSurvivesTheAgentArgument() {
    for (int round = 0; round < 5000; round++) {
      List<Setting> settings =
          List.of(new Setting(Option.OUTPUT, piece() + piece() + piece() + piece()), new Setting(Option.SCOPE, piece()));
      String argument = AgentArgument.format(settings);
      assertThat(argument).matches("[!-~]+");
      assertThat(AgentArgument.parse(argument)).isEqualTo(settings);
    }
  }

  @Test
  void profiles(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("profile");
    ProfileFileTest.write(file, ProfileFileTest.ENTRIES);
    fuzz(Files.readString(file), 5000, text -> {
      // Latin-1 makes some of the bytes invalid as UTF-8.
      Files.write(file, text.getBytes(random.nextInt(10) == 0 ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8));
      ProfileFileTest.read(file);
    });
  }
}
