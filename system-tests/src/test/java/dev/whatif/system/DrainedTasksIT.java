package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Note;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shop.Drains;

class DrainedTasksIT extends OnEachJdk {
  @Test
  void aTaskThatIsTakenOutOfAPoolsQueueLeavesItsContextBehind() throws Exception {
    List<String> ways = Stream.concat(Drains.WAYS.keySet().stream(), Stream.of("first-of-two")).toList();
    String targets = ways.stream().map(way -> ",target=region:/kept/" + way + ",target=region:/drained/" + way)
        .collect(Collectors.joining());
    Jvm jvm = java(Jvm.agent("runs=1" + targets), "-cp", Jvm.CLASS_PATH, "shop.Drains");

    assertThat(jvm.finish()).isZero();
    assertThat(jvm.err()).isEmpty();
    assertThat(jvm.entries(Note.class)).extracting(Note::text).filteredOn(text -> text.contains(" matches nothing"))
        .extracting(text -> text.split(" ", -1)[0])
        .containsExactlyInAnyOrderElementsOf(ways.stream().map(way -> "region:/drained/" + way).toList());
  }
}
