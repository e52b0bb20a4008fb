package dev.whatif.runtime.internal.lifecycle;

import dev.whatif.analysis.Analysis;
import dev.whatif.profile.Entry;
import dev.whatif.profile.ProfileReader;
import dev.whatif.profile.ProfileWriter;
import dev.whatif.profile.RunId;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Takes a run's entries to the profile, the analysis and the onlooker. */
final class Journal implements Consumer<Entry> {
  final Analysis analysis = new Analysis();

  private final ProfileWriter writer;
  private final Onlooker onlooker;

  Journal(ProfileWriter writer, Onlooker onlooker) {
    this.writer = writer;
    this.onlooker = onlooker;
  }

  @Override
  public void accept(Entry entry) {
    try {
      writer.append(entry);
    } catch (IOException e) {
      throw unwritable(e);
    }
    analysis.add(entry);
    onlooker.recorded(entry, analysis);
  }

  /** Adds the earlier runs that are like this one to the analysis, and returns their surveys. */
  List<Survey> readEarlierRuns(Path profile, RunStart like) throws IOException {
    Set<String> runs = new HashSet<>();
    List<Survey> surveys = new ArrayList<>();
    ProfileReader.read(profile, entry -> {
      if (entry instanceof RunStart start && start.build().equals(like.build()) && start.mode() == like.mode()
          && start.scope().equals(like.scope()) && start.facts().equals(like.facts())
          && RunId.hostOf(start.run()).equals(RunId.hostOf(like.run()))) {
        runs.add(start.run());
      }
      if (runs.contains(entry.run())) {
        analysis.add(entry);
        if (entry instanceof Survey survey) {
          surveys.add(survey);
        }
      }
    });
    return surveys;
  }

  static UncheckedIOException unwritable(IOException cause) {
    return new UncheckedIOException("cannot write the profile: " + cause.getMessage(), cause);
  }
}
