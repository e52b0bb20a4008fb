package dev.whatif.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The manual's tables of options and variables are made from their definitions. */
class ReferenceTest {
  private static final Pattern DEFAULT = Pattern.compile(" ?Default: (.*?)\\.(?= |$)");
  /** Options, placeholders, and values such as 30s or 0,25. */
  private static final Pattern CODE = Pattern.compile(
      "--[a-z-]+|\\b(?:region:)?[A-Z]{4,}(?:(?:\\.\\.|@)[A-Z]+)?\\b|\\b\\d+(?:ms|[smh%]|(?:,\\d+)+)|\\w+\\.jsonl");

  @Test
  void theTableOfOptionsIsCurrent() throws IOException {
    StringBuilder rows = new StringBuilder();
    for (Option option : Option.values()) {
      Matcher usual = DEFAULT.matcher(option.help());
      String name = (option == Option.OUTPUT ? "`-o`, `--" : "`--") + (option.key() + " " + option.label()).strip() + "`";
      rows.append(row(name + (option.repeatable() ? "..." : ""), usual.find() ? marked(usual.group(1)) : "",
          marked(usual.replaceFirst(""))));
    }
    check("options.md", row("Option", "Default", "Meaning"), rows);
  }

  @Test
  void theTableOfVariablesIsCurrent() throws IOException {
    StringBuilder rows = new StringBuilder();
    for (Variable variable : Variable.values()) {
      rows.append(row("`" + variable.key() + "`", "`" + variable.attribute() + "`", variable.kind(),
          variable.option() == null ? variable.help() : "As `--" + variable.key() + "`."));
    }
    check("live.md", row("Name", "In JMX", "Kind", "Meaning"), rows);
  }

  private static String marked(String help) {
    return CODE.matcher(help).replaceAll("`$0`");
  }

  private static String row(String... cells) {
    StringBuilder row = new StringBuilder("|");
    for (String cell : cells) {
      row.append(cell.isEmpty() ? "" : " ").append(cell.replace("|", "\\|")).append(" |");
    }
    return row + "\n";
  }

  private static void check(String name, String header, CharSequence rows) throws IOException {
    Path page = Path.of("../docs", name);
    String text = Files.readString(page).replace("\r\n", "\n");
    assertThat(text).contains(header);
    int start = text.indexOf('\n', text.indexOf(header) + header.length()) + 1;
    int end = text.indexOf("\n\n", start) + 1;
    if (Boolean.getBoolean("whatif.rewrite")) {
      Files.writeString(page, text.substring(0, start) + rows + text.substring(end));
    } else {
      assertThat(text.substring(start, end))
          .as("%s; rewrite it with: mvn -q -Dquick -pl live -am test -Dtest=ReferenceTest -Dwhatif.rewrite"
              + " -Dsurefire.failIfNoSpecifiedTests=false", page).isEqualTo(rows.toString());
    }
  }
}
