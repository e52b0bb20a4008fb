package dev.whatif.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectCodeTest {
  @TempDir
  private Path folder;

  @Test
  void findsTheFewestPackagesAndTheMainClasses() throws IOException {
    write("shop/java/module-info.java", "module shop {}");
    write("shop/java/com/acme/Shop.java", "\uFEFFpackage com.acme;\r\nclass Shop {\r\n  public static void main(String[] a) {}}");
    write("shop/java/com/acme/web/deep/Page.java", "/*\n * package wrong;\n */\npackage com.acme.web.deep;\n// void main() {}");
    write("shop/java/com/acmeish/A.java", "package com.acmeish;");
    write("core/java/Loose.java", "void main() {}");
    write("core/java/Other.java", "class Other {}");
    ProjectCode code = new ProjectCode(List.of(folder.resolve("shop/java"), folder.resolve("core/java"), folder.resolve("none")));
    assertThat(code.packages()).containsExactly("Loose", "Other", "com.acme", "com.acmeish");
    assertThat(code.mainClasses()).containsExactly("com.acme.Shop", "Loose");
    write("shop/kotlin/Cart.kt", "package carts");
    assertThat(code.packages()).isEmpty();
  }

  @Test
  void splitsArgumentsAtSpacesOutsideQuotes() {
    assertThat(RunMojo.words(" a 'b c'\n-Dd=\"e 'f'\" it's")).containsExactly("a", "b c", "-Dd=e 'f'", "it's");
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }
}
