package dev.whatif.runtime.internal.survey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Mode;
import java.util.List;
import org.junit.jupiter.api.Test;

class BoxingTest {
  private final Tally tally = new Tally(name -> true, Mode.LINE);

  private static Integer boxingLine() {
    return new Throwable().getStackTrace()[0].getLineNumber();
  }

  private static Sample sample(int line, long nanos) {
    return new Sample(1, List.of(new Frame(BoxingTest.class.getName(), "boxingLine", line)), nanos);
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
