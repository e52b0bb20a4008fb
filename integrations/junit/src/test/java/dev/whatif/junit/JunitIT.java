package dev.whatif.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.samples.SampleProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

/** One {@code mvn test} of a project with no flags for its JVM, judged by Surefire's report. */
class JunitIT {
  private static SampleProject shop;
  private static String output;

  @BeforeAll
  static void runItsTests(@TempDir Path temporary) throws Exception {
    shop = new SampleProject(Path.of("src/it/shop"), temporary);
    Path tests = shop.file("src/test/java/com/acme/ShopTest.java");
    String source = Files.readString(tests);
    // A busy machine needs longer.
    for (String duration : List.of("5s", "15s", "45s")) {
      Files.writeString(tests, source.replace("\"5s\"", '"' + duration + '"'));
      output = shop.maven("test", "-Dtest=ShopTest").output();
      assertThat(output).contains("Tests run: 6");
      if (!lackedData("loggingGainsLittle") && !lackedData("failsOnAFalseClaimAndOnAMisspeltName")) {
        break;
      }
    }
    assertThat(output).contains("Tests run: 6, Failures: 2, Errors: 3");
  }

  private static boolean lackedData(String test) throws Exception {
    return Pattern.compile("Shop#(log|price)\\+ to gain .*(longer duration|No experiment)").matcher(of(test, "failure/@message"))
        .find();
  }

  @Test
  void publishesTheReportWithTheTest() throws Exception {
    assertThat(of("loggingGainsLittle", "system-out")).contains("ShopTest#loggingGainsLittle: throughput", "Shop#log+");
    try (Stream<Path> files = Files.list(shop.file("target/junit-jupiter/com.acme.ShopTest/loggingGainsLittle()/whatif"))) {
      assertThat(files.map(file -> file.toString().replaceAll(".*\\.", ""))).containsExactlyInAnyOrder("html", "jsonl");
    }
  }

  @Test
  void aTrueClaimPasses() throws Exception {
    assertThat(of("loggingGainsLittle", "@name[not(../failure or ../error)]")).as(output).isNotEmpty();
  }

  @Test
  @Tag("thorough")
  void ranksAndDecidesCloseClaimsUnderJunit6(@TempDir Path temporary) throws Exception {
    SampleProject newer = new SampleProject(Path.of("src/it/shop"), temporary);
    assertThat(newer.maven("test", "-Dtest=CheckoutTest", "-Djunit.version=6.1.3").outputOfSuccess())
        .contains("Tests run: 3").containsSubsequence("1.  Shop#work", "1.  Shop#work");
  }

  @Test
  void aFalseClaimAndAMisspeltNameFail() throws Exception {
    assertThat(of("failsOnAFalseClaimAndOnAMisspeltName", "failure/@message")).contains("2 failures",
        "Shop#price+ to gain less than 2.0%. If it were 75% faster", "No experiment measured it", "Did you mean log?");
  }

  @Test
  void lackOfDataFails() throws Exception {
    assertThat(of("failsForLackOfData", "failure/@message")).contains("longer duration");
  }

  @Test
  void aFailingBodyEndsTheRunWithItsOwnException() throws Exception {
    assertThat(of("failsAtALaterPass", "error/@type")).isEqualTo("java.io.IOException");
    assertThat(of("failsAtALaterPass", "error/@message")).isEqualTo("out of stock");
  }

  @Test
  void wrongAnnotationsSayWhy() throws Exception {
    assertThat(of("failsOnABadOption", "error/@message")).contains("Did you mean scope?");
    assertThat(of("failsWithoutWhatif", "error/@message")).contains("@Gains needs @Whatif");
  }

  private static String of(String test, String part) throws Exception {
    return XPathFactory.newInstance().newXPath().evaluate("//testcase[@name='" + test + "']/" + part,
        new InputSource(shop.file("target/surefire-reports/TEST-com.acme.ShopTest.xml").toUri().toString()));
  }
}
