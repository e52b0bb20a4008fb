package dev.whatif.cli;

import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verdict;
import dev.whatif.analysis.Verification.Outcome;
import dev.whatif.profile.Entry;
import dev.whatif.report.Profile;
import dev.whatif.report.Sources;
import dev.whatif.report.TextReport;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** What the entries read so far show, in the forms that the commands print. */
final class Findings {
  private final Profile profile;

  Findings(Profile profile) {
    this.profile = profile;
  }

  void add(Entry entry) {
    profile.add(entry);
  }

  Result result() {
    return profile.result();
  }

  boolean hasAnswer() {
    return result().points().stream().anyMatch(point -> !point.opportunities().isEmpty());
  }

  void print(List<Path> sourceFolders, FileDescriptor stream) throws IOException, InterruptedException {
    Writer out = Terminal.writer(stream);
    TextReport.write(profile, Sources.under(sourceFolders), Terminal.style(stream), out);
    out.flush();
  }

  /** The end of the status line. */
  String standing() {
    Result result = result();
    String best = result.points().stream().flatMap(point -> point.opportunities().stream())
        .filter(opportunity -> opportunity.verdict() == Verdict.GAIN).findFirst()
        .map(opportunity -> ", best " + TextReport.nameOf(opportunity)).orElse("");
    return ", " + (int) (100 * result.progress()) + "% settled" + best;
  }

  /** Prints the verdict of {@code whatif verify}, and returns its exit status. */
  int sayVerdict() {
    long agree = count(Outcome.AGREE);
    long disagree = count(Outcome.DISAGREE);
    long open = count(Outcome.NOT_ENOUGH_DATA);
    String tally = " (" + agree + " agree, " + disagree + " disagree, " + open + " with too little data).";
    if (disagree > 0) {
      Terminal.say("Verification failed: predictions do not match real slowdowns" + tally);
      return Main.FAILED;
    }
    if (agree == 0) {
      Terminal.say("Verification is undecided" + tally + " Run for longer, or name a --target.");
      return Main.UNDECIDED;
    }
    Terminal.say("Verification passed: predictions match real slowdowns" + tally);
    return 0;
  }

  private long count(Outcome outcome) {
    return result().verifications().stream().filter(verification -> verification.outcome() == outcome).count();
  }
}
