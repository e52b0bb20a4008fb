package dev.whatif.distribution;

import dev.whatif.samples.SampleProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The archive, unpacked outside the checkout, and a sample project to use it on. */
record Archive(Path home, SampleProject shop) {
  static final String NAME = System.getProperty("archive");

  static Archive unpackIn(Path temporary) throws IOException, InterruptedException {
    SampleProject shop = new SampleProject(SampleProject.checkout().resolve("integrations/maven/src/it/shop"), temporary);
    Path tools = Files.createDirectory(temporary.resolve("my tools"));
    shop.run(List.of("tar", "-xzf", Path.of("target", NAME + ".tar.gz").toAbsolutePath().toString(), "-C", tools.toString()))
        .outputOfSuccess();
    return new Archive(tools.resolve(NAME), shop);
  }

  /** Runs {@code bin/whatif} in the sample's folder, with these words and then the command's. */
  SampleProject.Outcome whatif(String words, List<String> command) throws IOException, InterruptedException {
    List<String> all = new ArrayList<>(List.of(home.resolve("bin/whatif").toString()));
    all.addAll(List.of(words.split(" ")));
    all.addAll(command);
    return shop.run(all);
  }

  /** The lines of the sample's profile that start a run. */
  List<String> runsIn(String profile) throws IOException {
    return Files.readAllLines(shop.file(profile)).stream().filter(line -> line.contains("\"type\":\"start\"")).toList();
  }
}
