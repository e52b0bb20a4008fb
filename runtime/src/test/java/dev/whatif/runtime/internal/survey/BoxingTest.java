package dev.whatif.runtime.internal.survey;

import static org.assertj.core.api.Assertions.assertThat;
import static sample.Boxes.boxingLine;

import dev.whatif.profile.Mode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import sample.Boxes;

class BoxingTest {
  private final Tally tally = new Tally(name -> true, Map.of(), Mode.LINE);

  private static Sample sample(int line, long nanos) {
    return new Sample(1, List.of(new Frame(Boxes.class.getName(), "boxingLine", line)), nanos);
  }

  @Test
  void aLargeLineThatBoxesIsLeftToTheTimer() {
    Sample plain = sample(boxingLine() + 1, 70);
    assertThat(new Boxing().leaveOut(List.of(sample(boxingLine(), 30), plain), tally)).containsExactly(plain);
  }

  @Test
  void aSmallOneKeepsItsSamples() {
    List<Sample> samples = List.of(sample(boxingLine(), 3), sample(boxingLine() + 1, 97));
    assertThat(new Boxing().leaveOut(samples, tally)).isEqualTo(samples);
  }
}
