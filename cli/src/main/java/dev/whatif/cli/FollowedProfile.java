package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.Options;
import dev.whatif.profile.ProfileReader;
import dev.whatif.profile.ProfileWriter;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.RunStart;
import dev.whatif.report.Profile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A profile that an agent is about to add to, read as it grows. */
final class FollowedProfile {
  private final Options options;
  private final ProfileReader reader;
  private final Findings findings;
  private final Set<String> ownRuns = new HashSet<>();
  private long experiments;
  private boolean agentFinished;
  private boolean unreadable;

  /** Checks that the file can be written, and reads what it holds already. */
  FollowedProfile(Options options) {
    this.options = options;
    Path file = options.output();
    reader = new ProfileReader(file);
    findings = new Findings(Profile.following(file));
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new BadInputException("Cannot write the profile: " + quote(file) + " is not a regular file.");
    }
    try {
      ProfileWriter.open(file).close();
      reader.readNew(findings::add);
    } catch (IOException e) {
      throw new BadInputException("Cannot write the profile: " + e.getMessage());
    } catch (BadInputException e) {
      throw new BadInputException(e.getMessage() + " It was left as it is; name another file with -o.");
    }
  }

  /** The options for the agent. They hold the seed, which tells its entries from those of another that shares the file. */
  String agentArgument(Scratch scratch) throws IOException {
    Path output = scratch.plainPathTo(options.output(), "output.jsonl");
    return options.with(List.of(new Setting(Option.OUTPUT, output.toString()))).toAgentArgument();
  }

  /** Trouble with the profile is no reason to end the program, or to hide its exit status. */
  void follow() {
    try {
      if (!unreadable) {
        reader.readNew(this::add);
      }
    } catch (IOException | BadInputException e) {
      unreadable = true;
      Terminal.say("Cannot read the rest of the profile: " + (e instanceof EOFException ? "it has shrunk." : e.getMessage()));
    }
  }

  private void add(Entry entry) {
    findings.add(entry);
    if (entry instanceof RunStart start && start.seed() == options.seed()) {
      ownRuns.add(start.run());
      agentFinished = false;
    } else if (ownRuns.contains(entry.run())) {
      experiments += entry instanceof Experiment ? 1 : 0;
      agentFinished |= entry instanceof RunEnd;
    }
  }

  /** For the status line. */
  String standing() {
    return experiments + " experiments" + (experiments == 0 ? "" : findings.standing());
  }

  /** Whether the agent wrote anything. */
  boolean hasOwnRun() {
    return !ownRuns.isEmpty();
  }

  boolean agentFinished() {
    return agentFinished;
  }

  boolean isUnreadable() {
    return unreadable;
  }

  /** What the whole profile says, earlier runs included. */
  Findings findings() {
    return findings;
  }
}
