package dev.whatif.cli;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/** Data goes one way: a module may depend only on those listed for it here. */
class ModuleDependenciesTest {
  private static final String DEPENDENCIES = "/project/dependencies/dependency[not(scope='test' or artifactId='whatif-samples')]";
  private static final Map<String, List<String>> ALLOWED = Map.ofEntries(
      entry("progress-points", List.of()),
      entry("virtual-speedup", List.of()),
      entry("profile", List.of()),
      entry("live", List.of("profile")),
      entry("analysis", List.of("profile")),
      entry("report", List.of("analysis", "profile")),
      entry("runtime", List.of("progress-points", "virtual-speedup", "profile", "live", "analysis")),
      entry("agent", List.of("runtime")),
      entry("examples", List.of("progress-points")),
      entry("system-tests", List.of()),
      entry("integrations", List.of()),
      entry("integrations/samples", List.of()),
      entry("integrations/embedded", List.of("report", "agent")),
      entry("integrations/jmh", List.of("embedded")),
      entry("integrations/junit", List.of("embedded", "progress-points")),
      entry("integrations/maven", List.of("report", "cli", "agent")),
      entry("integrations/micrometer", List.of()),
      entry("integrations/spark", List.of("agent", "runtime")),
      entry("distribution", List.of("cli", "examples")),
      entry("benchmarks", List.of("progress-points", "analysis", "profile")),
      entry("cli", List.of("report", "analysis", "profile", "live", "agent")));

  @Test
  void modulesDependOnlyOnThoseAllowed() throws Exception {
    List<String> modules = query(".", "//modules/module");
    query("integrations", "//modules/module").forEach(module -> modules.add("integrations/" + module));
    assertThat(modules).containsExactlyInAnyOrderElementsOf(ALLOWED.keySet());
    for (String module : ALLOWED.keySet()) {
      assertThat(query(module, DEPENDENCIES + "[groupId='dev.whatif']/artifactId")).as(module)
          .isSubsetOf(ALLOWED.get(module).stream().map(name -> "whatif-" + name).toList());
    }
  }

  @Test
  void theApiBringsNothingIntoAProgram() throws Exception {
    assertThat(query("progress-points", DEPENDENCIES)).isEmpty();
    assertThat(query(".", DEPENDENCIES + "/artifactId")).containsExactly("jspecify");
    assertThat(query(".", DEPENDENCIES + "/scope")).containsExactly("provided");
  }

  @Test
  void theCommandOnlyShipsTheAgent() throws Exception {
    assertThat(query("cli", DEPENDENCIES + "[artifactId='whatif-agent']/scope")).containsExactly("provided");
  }

  private static List<String> query(String module, String path) throws Exception {
    Document pom = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new File("../" + module + "/pom.xml"));
    NodeList nodes = (NodeList) XPathFactory.newInstance().newXPath().evaluate(path, pom, XPathConstants.NODESET);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < nodes.getLength(); i++) {
      texts.add(nodes.item(i).getTextContent());
    }
    return texts;
  }
}
