package dev.whatif.runtime.internal.lifecycle;

import dev.whatif.analysis.Analysis;
import dev.whatif.profile.Entry;
import dev.whatif.profile.ProfileWriter;
import dev.whatif.profile.Survey;
import dev.whatif.runtime.internal.program.LoadedCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;

/** Takes a run's entries to the profile, the analysis and the onlooker. */
final class Journal implements Consumer<Entry> {
  final Analysis analysis = new Analysis();

  private final ProfileWriter writer;
  private final Onlooker onlooker;
  private final LoadedCode loadedCode;

  Journal(ProfileWriter writer, Onlooker onlooker, LoadedCode loadedCode) {
    this.writer = writer;
    this.onlooker = onlooker;
    this.loadedCode = loadedCode;
  }

  @Override
  public void accept(Entry given) {
    Entry entry = given instanceof Survey survey ? loadedCode.addTo(survey) : given;
    try {
      writer.append(entry);
    } catch (IOException e) {
      throw unwritable(e);
    }
    analysis.add(entry);
    onlooker.recorded(entry, analysis);
  }

  /** Adds the entries of earlier runs to the analysis, and returns their surveys. */
  List<Survey> recall(List<Entry> earlier) {
    earlier.forEach(analysis::add);
    return earlier.stream().filter(Survey.class::isInstance).map(Survey.class::cast).toList();
  }

  static UncheckedIOException unwritable(IOException cause) {
    return new UncheckedIOException("cannot write the profile: " + cause.getMessage(), cause);
  }
}
