package dev.whatif.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.whatif.profile.Option.Setting;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  @Test
  void defaults() {
    Options options = Options.parseAgentArgument(null);
    assertThat(options.speedups()).containsExactly(0.25, 0.5, 0.75);
    assertThat(options.output()).isEqualTo(Path.of("whatif.jsonl"));
    assertThat(options.mode()).isEqualTo(Mode.LINE);
    assertThat(options.backend()).isEqualTo(Backend.AUTO);
    assertThat(options.duration()).isEmpty();
    assertThat(options.seed()).isNotEqualTo(Options.parseAgentArgument("").seed());
  }

  @Test
  void readsEveryOption() {
    Options options = Options.parseAgentArgument("progress=a.B#c(int,long,x),speedups=100,0,25%,50,scope=com/acme,org.b.*,"
        + "until-settled,exclude=a,latency=A:1..A:2,target=A:3,target=A:3,mode=method,backend=PERF,duration=1.5m,seed=-7,"
        + "max-slowdown=5%,output=a%20b(,verify");
    assertThat(options.progress()).containsExactly(Spec.parse("a.B#c(int,long,x)"));
    assertThat(options.speedups()).containsExactly(0.25, 0.5, 0.95);
    assertThat(options.scope()).containsExactly("com.acme", "org.b");
    assertThat(options.exclude()).containsExactly("a");
    assertThat(options.latency()).containsExactly(LatencySpec.parse("A:1..A:2"));
    assertThat(options.targets()).containsExactly(Spec.parse("A:3"));
    assertThat(options.mode()).isEqualTo(Mode.METHOD);
    assertThat(options.backend()).isEqualTo(Backend.PERF);
    assertThat(options.duration()).hasValue(Duration.ofSeconds(90));
    assertThat(options.seed()).isEqualTo(-7);
    assertThat(options.maxSlowdown()).hasValue(0.05);
    assertThat(options.output()).isEqualTo(Path.of("a b("));
    assertThat(options.untilSettled()).isTrue();
    assertThat(options.verify()).isTrue();
    assertThat(Options.parseAgentArgument("speedups=0,runs=3").speedups()).isEmpty();
    assertThat(Options.parseAgentArgument("speedups=0,runs=3").runs()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      progres=A#b           | Did you mean progress?
      scope=a,verfy         | Did you mean verify?
      zzz=1                 | The options are progress,
      scope                 | needs a value
      mode=line,mode=method | only once
      mode=class            | --mode: expected line or method
      speedups=0.5          | from 1 to 100
      speedups=101          | from 0 to 100
      duration=0s           | --duration
      duration=NaN          | --duration
      runs=0                | --runs
      runs=2,duration=1s    | one of the two
      max-slowdown=0        | above 0
      speedups=0,verify     | needs a speedup
      output=               | file's name
      output=a%00           | \\u0000
      """)
  void saysWhatIsWrong(String argument, String why) {
    assertThatThrownBy(() -> Options.parseAgentArgument(argument))
        .isInstanceOf(BadInputException.class).hasMessageContaining(why);
  }

  @Test
  void refusesTooManyPoints() {
    List<Setting> settings = IntStream.rangeClosed(1, 65).mapToObj(line -> new Setting(Option.PROGRESS, "A:" + line)).toList();
    assertThat(Options.of(settings.subList(0, 64)).progress()).hasSize(64);
    assertThatThrownBy(() -> Options.of(settings)).hasMessageContaining("at most 64");
  }

  @Test
  void nearMatchesComeClosestFirst() {
    assertThat(NearMatches.of("totl", List.of("checkout", "totals", "Total"))).containsExactly("Total", "totals");
  }
}
