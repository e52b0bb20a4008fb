package dev.whatif.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.whatif.profile.Option.Setting;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsFileTest {
  private static final String CLEAN = """
      progress=a.Café#b(int,long)
      progress=A:1
      scope=a
      scope=b
      speedups=0,50
      duration=30s
      until-settled=true
      output=out/new/run.jsonl
      source=src/test
      source=user files
      """;
  private static final String UNTIDY = """
      # A comment
        ! and another

      Progress = 'a.Café#b(int,long)' , \\
          A\\:1,
      --scope: a, b\t
      SPEEDUPS 0,50
      whatif.duration="30S"
      untilSettled
      output=out\\new\\run.jsonl
      source=src\\test\\
      source=.\\\\user\\ files
      """;

  @TempDir
  private Path folder;

  private OptionsFile read(String text, String charset) throws IOException {
    Files.write(folder.resolve("whatif.properties"), text.getBytes(Charset.forName(charset)));
    return OptionsFile.in(folder);
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, false", "UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "ISO-8859-1, false"})
  void aFileAsUsersSaveItMeansTheSameAsACleanOne(String charset, boolean mark) throws IOException {
    OptionsFile clean = read(CLEAN, "UTF-8");
    OptionsFile untidy = read((mark ? "\uFEFF" : "") + UNTIDY.replace("\n", "\r\n"), charset);
    assertThat(untidy.notOverriddenBy(List.of())).isEqualTo(clean.notOverriddenBy(List.of())).hasSize(8)
        .contains(new Setting(Option.PROGRESS, "a.Café#b(int,long)"), new Setting(Option.OUTPUT, folder + "/out/new/run.jsonl"));
    assertThat(untidy.sources()).map(Path::normalize).containsExactly(folder.resolve("src/test"), folder.resolve("user files"));
  }

  @Test
  void anOptionThatIsGivenReplacesAllItsValuesAndItsRival() throws IOException {
    List<Setting> given = List.of(new Setting(Option.PROGRESS, "B#c"), new Setting(Option.RUNS, "3"));
    assertThat(read(CLEAN, "UTF-8").notOverriddenBy(given)).map(Setting::option).contains(Option.SCOPE)
        .doesNotContain(Option.PROGRESS, Option.DURATION);
  }

  @Test
  void noFileMeansNoOptions() {
    assertThat(OptionsFile.in(folder).notOverriddenBy(List.of())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
      progres=A#b            | Unknown option 'progres'. Did you mean progress?
      verify=true            | Unknown option 'verify'.
      =x                     | Unknown option ''. The options are
      duration=soon          | duration: expected a time
      progress=              | progress needs a value.
      seed=2                 | seed may be given only once.
      output=C:\\Users\\a.jsonl | 'C:\\Users\\a.jsonl' is a path on Windows.
      source=\\\\server\\src    | '\\\\server\\src' is a path on Windows.
      """)
  void aMistakeIsNamedWithItsLine(String line, String why) {
    assertThatThrownBy(() -> read("seed=1\n\n" + line, "UTF-8")).isInstanceOf(BadInputException.class)
        .hasMessageContaining("whatif.properties, line 3: " + why);
  }

  @Test
  void aHugeFileIsRefused() {
    assertThatThrownBy(() -> read("scope=a\n".repeat(3000), "UTF-8")).hasMessageContaining("at most 16 KiB");
  }
}
