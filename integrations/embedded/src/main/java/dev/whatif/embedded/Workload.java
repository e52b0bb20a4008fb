package dev.whatif.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.whatif.analysis.Result;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Note;
import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.Options;
import dev.whatif.profile.ProfileReader;
import dev.whatif.profile.ProfileWriter;
import dev.whatif.profile.RunStart;
import dev.whatif.report.HtmlReport;
import dev.whatif.report.Profile;
import dev.whatif.report.Sources;
import dev.whatif.report.TextReport;
import dev.whatif.report.TextStyle;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;

/** One benchmark or test: its profile, which no other shares, and its reports. */
public final class Workload {
  private static final int MAX_NAME_LENGTH = 150;
  private static final Set<Option> REFUSED =
      Set.of(Option.OUTPUT, Option.MAIN, Option.DURATION, Option.PAUSED, Option.RUNS, Option.SUGGEST, Option.GROUP);

  private final Path profile;
  private final Path page;
  private final Sources sources = Sources.under(List.of(Path.of("")));

  /** Starts an empty profile in the folder, in place of any that an earlier run of this workload left. */
  public Workload(Path folder, String name) throws IOException {
    String stem = fileName(name);
    profile = Files.createDirectories(folder.toAbsolutePath()).resolve(stem + ".whatif.jsonl");
    page = profile.resolveSibling(stem + ".html");
    Files.deleteIfExists(profile);
    Files.deleteIfExists(page);
    ProfileWriter.open(profile).close();
  }

  /** Names that differ keep apart, also on a file system that ignores case. */
  private static String fileName(String name) {
    String plain = name.replaceAll("[^A-Za-z0-9._-]+", "_");
    CRC32 sum = new CRC32();
    sum.update(name.getBytes(UTF_8));
    return plain.substring(Math.max(0, plain.length() - MAX_NAME_LENGTH)) + "-" + HexFormat.of().toHexDigits(sum.getValue(), 8);
  }

  /** Reads options in the agent's syntax. Throws {@link BadInputException} if one is wrong, or is the harness's to set. */
  public static List<Setting> settings(String options, String harness) {
    List<Setting> settings = Options.parseAgentArgument(options).settings();
    for (Setting setting : settings) {
      Option option = setting.option();
      if (REFUSED.contains(option)) {
        throw new BadInputException("The option " + option.key() + " cannot be given under " + harness + ".");
      }
    }
    return settings;
  }

  /** The agent's argument for these settings, this profile, and a default scope around this class. */
  public String agentArgument(List<Setting> settings, Class<?> main) {
    List<Setting> all = new ArrayList<>(settings);
    all.add(new Setting(Option.MAIN, main.getName()));
    all.add(new Setting(Option.OUTPUT, profile.toString()));
    return Options.of(all).inSeries().toAgentArgument();
  }

  /** Reads the profile, and writes its HTML report beside it. */
  public Profile analyse() throws IOException {
    Profile read = Profile.read(List.of(profile));
    try (Writer out = Files.newBufferedWriter(page)) {
      HtmlReport.write(read, sources, out);
    }
    return read;
  }

  /** Puts the reason in place of the profile's experiments, so that no report ranks by them. Then {@link #analyse} again. */
  public void discardExperiments(String reason) throws IOException {
    List<Entry> kept = new ArrayList<>();
    ProfileReader.read(profile, entry -> {
      if (!(entry instanceof Experiment)) {
        kept.add(entry);
      }
      if (entry instanceof RunStart) {
        kept.add(new Note(entry.run(), reason));
      }
    });
    Files.delete(profile);
    try (ProfileWriter writer = ProfileWriter.open(profile)) {
      for (Entry entry : kept) {
        writer.append(entry);
      }
    }
  }

  /** The report for a console, and where the files are. */
  public String describe(Profile read) throws IOException {
    StringBuilder out = new StringBuilder();
    TextReport.write(read, sources, TextStyle.PLAIN, out);
    return withFiles(out);
  }

  /** The same for a result that the caller has changed, so without regions and callers. */
  public String describe(Result result) throws IOException {
    StringBuilder out = new StringBuilder();
    TextReport.write(result, sources, TextStyle.PLAIN, out);
    return withFiles(out);
  }

  private String withFiles(StringBuilder report) {
    return report + "\nProfile: " + profile + "\nReport:  " + page + "\n";
  }
}
