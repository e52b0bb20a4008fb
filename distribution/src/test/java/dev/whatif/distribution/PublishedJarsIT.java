package dev.whatif.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.samples.SampleProject;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublishedJarsIT {
  @ParameterizedTest
  @CsvSource({"progress-points, dev.whatif, dev/whatif/Progress", "analysis, dev.whatif.analysis, dev/whatif/analysis/Analysis",
      "report, dev.whatif.report, dev/whatif/report/Profile", "agent, dev.whatif.agent, dev/whatif/agent/Agent"})
  void aLibraryHasAModuleNameSourcesAndJavadoc(String folder, String module, String type) throws IOException {
    String jar = SampleProject.checkout().resolve(folder + "/target/whatif-" + folder).toString();
    assertThat(ModuleFinder.of(Path.of(jar + ".jar")).find(module)).isPresent();
    assertThat(entries(jar + "-sources.jar")).contains(type + ".java");
    assertThat(entries(jar + "-javadoc.jar")).contains(type + ".html").noneMatch(name -> name.contains("/internal/"));
  }

  private static List<String> entries(String jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar)) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
