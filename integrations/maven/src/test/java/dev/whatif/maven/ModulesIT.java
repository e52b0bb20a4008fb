package dev.whatif.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.samples.SampleProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A build of a library and a program, each with a main method. */
class ModulesIT {
  private SampleProject build;

  @BeforeEach
  void copy(@TempDir Path temporary) throws IOException {
    build = new SampleProject(Path.of("src/it/modules"), temporary);
  }

  @Test
  void onlyTheNamedProgramRunsAndItsLibraryIsInScope() throws Exception {
    Path pom = build.file("app/pom.xml");
    Files.writeString(pom, Files.readString(pom).replace("</project>", "<build><plugins><plugin><groupId>dev.whatif</groupId>"
        + "<artifactId>whatif-maven-plugin</artifactId><configuration><mainClass>com.acme.App</mainClass></configuration>"
        + "</plugin></plugins></build></project>"));
    assertThat(build.maven("whatif:run").outputOfSuccess()).contains("in stock: 7").doesNotContain("wiped");
    assertThat(build.file("app/target/whatif.jsonl")).content().contains("\"scope\":[\"com.acme\",\"org.tools\"]");
  }

  @Test
  void nothingRunsIfTheProgramIsInDoubt() throws Exception {
    assertThat(build.maven("whatif:run").output())
        .contains("BUILD FAILURE", "These have a main method: org.tools.Stock, com.acme.App").doesNotContain("wiped");
  }

  @Test
  void aClassThatNoModuleHoldsFailsTheBuild() throws Exception {
    assertThat(build.maven("whatif:run", "-Dwhatif.mainClass=com.acme.Ap").output())
        .contains("BUILD FAILURE", "No module holds com.acme.Ap.");
  }
}
