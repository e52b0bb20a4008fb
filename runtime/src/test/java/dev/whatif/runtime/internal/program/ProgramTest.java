package dev.whatif.runtime.internal.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramTest {
  private static final String MANIFEST = "META-INF/MANIFEST.MF";

  @TempDir Path temp;

  @Test
  void ownCodeIsTheFoldersAndTheRootPackage() throws IOException {
    write("classes/shapes/Cart$Item.class", "x");
    write("classes/org/h2/Patched.class", "x");
    Program program = launch("com.acme.shop.Main --password secret", temp.resolve("classes"));
    Scope scope = defaultScope(program);
    assertThat(program.name()).isEqualTo("com.acme.shop.Main");
    assertThat(List.of("shapes.Cart$Item", "org.h2.Patched", "com.acme.core.Price")).allMatch(scope::contains);
    assertThat(List.of("org.h2.Driver", "com.acmeish.A", "com.acme.shaded.guava.Lists", "java.util.HashMap", "Loose",
        "com.acme.A$$Lambda$1/0x0001", "com.acme.A/0x0001", "com.acme.$Proxy7")).noneMatch(scope::contains);
    assertThat(scope.describe()).containsExactly("com.acme", "classes in class path folders");
  }

  @ParameterizedTest
  @CsvSource({"com.acme.shop.web,com.acme", "shop.web,shop", "org.apache.kafka.tools,org.apache.kafka",
      "uk.co.acme.shop,uk.co.acme",
      "io.github.ann.tool,io.github.ann", "de.acme.shop,de.acme", "com,com", "'',''"})
  void theRootPackageNamesTheOwner(String packageName, String root) {
    assertThat(Names.rootOf(packageName)).isEqualTo(root);
  }

  @Test
  void jarIsKnownByItsFileAndItsStartClass() throws IOException {
    Path jar = jar("my shop, 2.jar", 0, Map.of(MANIFEST, "Main-Class: org.boot.Launcher\nStart-Class: com.acme.App\n"));
    Program program = launch(jar + " secret", jar);
    assertThat(program.name()).isEqualTo("my shop, 2.jar");
    assertThat(defaultScope(program).describe()).containsExactly("com.acme");
  }

  @Test
  void manifestCanPutFoldersOnTheClassPath() throws IOException {
    write("my classes/shop/Cart.class", "x");
    Path jar = jar("boot.jar", 0, Map.of(MANIFEST, "Main-Class: Boot\nClass-Path: my%20classes/ bad^url\n"));
    Scope scope = defaultScope(launch(jar.toString(), jar));
    assertThat(List.of("shop.Cart", "Other")).allMatch(scope::contains);
    assertThat(scope.contains("shop.Absent")).isFalse();
  }

  @ParameterizedTest
  @CsvSource(quoteCharacter = '"', textBlock = """
      org.codehaus.plexus.classworlds.launcher.Launcher test,                        TOOL
      org.gradle.launcher.daemon.bootstrap.GradleDaemon 9.0,                         TOOL
      worker.org.gradle.process.internal.worker.GradleWorkerMain 'Gradle Worker Daemon 1', TOOL
      worker.org.gradle.process.internal.worker.GradleWorkerMain 'Gradle Test Executor 1', TEST_RUNNER
      "",                                                                            TOOL
      com.acme.Main org.gradle.launcher.Main,                                        PROGRAM
      """)
  void theMainClassTellsToolsFromPrograms(String command, Role role) {
    assertThat(launch(command, temp).role()).isEqualTo(role);
  }

  @ParameterizedTest
  @CsvSource({"com/acme/shop/ATest, com/acme/BTest, com.acme", "shop/ATest, shop/web/BTest, shop", "org/a/ATest, org/b/BTest,",
      "org/apache/a/ATest, org/apache/b/BTest,", "ATest, shop/BTest,"})
  void underATestRunnerTheRootIsThatOfTheTests(String one, String other, String root) throws IOException {
    write("tests/" + one + ".class", "x");
    write("tests/" + other + ".class", "x");
    write("tests/data/orders.csv", "x");
    Path jar = jar("surefirebooter-1.jar", 0,
        Map.of(MANIFEST, "Main-Class: org.apache.maven.surefire.booter.ForkedBooter\nClass-Path: tests/\n"));
    Program program = launch(jar + " arguments", jar);
    assertThat(program.name()).isEqualTo("tests");
    assertThat(defaultScope(program).describe()).filteredOn(part -> !part.contains("folders"))
        .isEqualTo(root == null ? List.of() : List.of(root));
  }

  @Test
  void moduleIsKnownByItsMainClass() {
    Properties system = new Properties();
    system.putAll(Map.of("sun.java.command", "shop/com.acme.Main secret", "jdk.module.main", "shop"));
    Program program = Program.of(system, List.of());
    assertThat(program.name()).isEqualTo("com.acme.Main");
    assertThat(defaultScope(program).describe()).containsExactly("com.acme");
  }

  @Test
  void sourceFileIsKnownByItsNameAndText() throws IOException {
    Path source = write("my dir/Shop.java", "// A shop.\npackage com.acme.shop;\nclass Shop {}");
    Program program = launch("jdk.compiler/com.sun.tools.javac.launcher.Main " + source + " secret", temp.resolve("none"));
    assertThat(program.name()).isEqualTo("Shop.java");
    assertThat(defaultScope(program).describe()).containsExactly("com.acme");
    String before = program.build();
    Files.writeString(source, "class Shop {}");
    assertThat(program.build()).isNotEqualTo(before);
  }

  @Test
  void prefixesEndAtPackageOrClassBoundaries() {
    Scope scope = Scope.of(launch("com.acme.Main", temp), List.of("org.h2", "shop.Cart", "java.util"), List.of("org.h2.util"));
    assertThat(List.of("org.h2.Driver", "org.h2.utility.A", "shop.Cart", "shop.Cart$1", "java.util.Map"))
        .allMatch(scope::contains);
    assertThat(List.of("org.h2x.A", "org.h2.util.A", "shop.Carts", "com.acme.Main")).noneMatch(scope::contains);
    assertThat(scope.describe()).containsExactly("org.h2", "shop.Cart", "java.util", "not org.h2.util");
  }

  @Test
  void whatifIsNeverInScopeButItsExamplesAre() {
    Scope scope = Scope.of(launch("Main", temp), List.of("dev.whatif", "java.lang"), List.of());
    assertThat(scope.contains("dev.whatif.examples.Lock")).isTrue();
    assertThat(List.of("dev.whatif.Progress", "dev.whatif.Bridge", Scope.class.getName(), "java.lang.WhatifHooks"))
        .noneMatch(scope::contains);
  }

  @Test
  void theBuildFollowsTheClassesAlone() throws IOException {
    String build = launch("Main", jar("a.jar", 0, Map.of("p/A.class", "one", "built.txt", "Monday"))).build();
    assertThat(build).hasSize(12);
    assertThat(launch("Main", jar("b.jar", 1L << 40, Map.of("p/A.class", "one", "built.txt", "Friday"))).build())
        .isEqualTo(build);
    assertThat(launch("Main", jar("c.jar", 0, Map.of("p/A.class", "two"))).build()).isNotEqualTo(build);
    write("classes/p/A.class", "one");
    assertThat(launch("Main", temp.resolve("classes")).build()).isEqualTo(build);
    write("classes/p/A.class", "two");
    assertThat(launch("Main", temp.resolve("classes")).build()).isNotEqualTo(build);
  }

  @Test
  void aClojureProgramIsItsNamespacesAndNotItsLauncher() throws IOException {
    write("src/tools/text_util.cljc", "(ns tools.text-util)");
    Program program = launch("clojure.main -m my-shop.core secret", temp.resolve("src"));
    assertThat(program.name()).isEqualTo("my-shop.core");
    assertThat(List.of("my_shop.core$step", "my_shop.db$find$fn__12", "tools.text_util$trim", "tools.text_util.Token"))
        .allMatch(defaultScope(program)::contains);
    assertThat(List.of("clojure.lang.RT", "clojure.core$map", "tools.other$trim")).noneMatch(defaultScope(program)::contains);

    String build = program.build();
    write("src/tools/text_util.cljc", "(ns tools.text-util) (def edited 1)");
    assertThat(launch("clojure.main -m my-shop.core", temp.resolve("src")).build()).isNotEqualTo(build);
  }

  @ParameterizedTest
  @CsvSource(textBlock = """
      clojure.main,         a job.clj,    (ns ^:no-doc nightly.job), nightly.job$run,   clojure.lang.RT
      clojure.main,         job.clj,      (println 1),               user$eval1,        clojure.core$map
      groovy.ui.GroovyMain, job.groovy,   println 1,                 job$_run_closure1, groovy.lang.Closure
      groovy.ui.GroovyMain, a job.groovy, package com.acme.jobs,     com.acme.jobs.job, groovy.lang.Closure
      """)
  void aScriptIsItsOwnCode(String launcher, String name, String text, String own, String language) throws IOException {
    Program program = launch(launcher + " " + write(name, text) + " secret", temp.resolve("language.jar"));
    assertThat(program.name()).isEqualTo(name);
    assertThat(List.of(own, language)).filteredOn(defaultScope(program)::contains).containsExactly(own);
  }

  @ParameterizedTest
  @CsvSource(textBlock = """
      clojure.main DIR/tool -m secret,                                          tool
      clojure.main missing -m secret,                                           clojure.main
      clojure.main - DIR/secret.clj,                                            clojure.main
      clojure.main -i DIR/my lib/a.clj -e (run 1) --report stderr -m shop -m x, shop
      groovy.ui.GroovyMain DIR/tool DIR/secret.groovy,                          tool
      groovy.ui.GroovyMain -e run() DIR/secret.groovy,                          groovy.ui.GroovyMain
      groovy.ui.GroovyMain -cp DIR/my lib -d -c UTF-8 DIR/tool -cp secret,      tool
      """)
  void aScriptsOwnArgumentsNeverNameTheProgram(String command, String name) throws IOException {
    for (String file : List.of("tool", "secret.clj", "secret.groovy", "my lib/a.clj")) {
      write(file, "");
    }
    assertThat(launch(command.replace("DIR", temp.toString()), temp.resolve("language.jar")).name()).isEqualTo(name);
  }

  private static Scope defaultScope(Program program) {
    return Scope.of(program, List.of(), List.of());
  }

  private static Program launch(String command, Path classPath) {
    Properties system = new Properties();
    system.putAll(Map.of("sun.java.command", command, "java.class.path", classPath.toString()));
    return Program.of(system, List.<File>of());
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(temp.resolve(name).getParent());
    return Files.writeString(temp.resolve(name), text);
  }

  private Path jar(String name, long time, Map<String, String> files) throws IOException {
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(temp.resolve(name)))) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        ZipEntry entry = new ZipEntry(file.getKey());
        entry.setTime(time);
        out.putNextEntry(entry);
        out.write(file.getValue().getBytes(StandardCharsets.UTF_8));
      }
    }
    return temp.resolve(name);
  }
}
