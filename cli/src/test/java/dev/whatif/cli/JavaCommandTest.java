package dev.whatif.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaCommandTest {
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      java @words                           | java AGENT @words
      C:\\jdk\\bin\\JAVA.EXE Main              | C:\\jdk\\bin\\JAVA.EXE AGENT Main
      env HOME=/opt/java /bin/java java     | env HOME=/opt/java /bin/java AGENT java
      taskset -c 0 ./start.sh               | taskset -c 0 ./start.sh
      ./start.sh java                       | ./start.sh java
      nice mvn -pl java test                | nice mvn -pl java test
      ./mvnw spring-boot:run                | ./mvnw -Dspring-boot.run.optimizedLaunch=false spring-boot:run
      """)
  void onlyJavaItselfGetsTheAgentOnItsCommandLine(String typed, String started) {
    JavaCommand command = JavaCommand.of(List.of(typed.split(" ")));
    assertThat(String.join(" ", command.isJava() ? command.withJvmOption("AGENT") : command.words())).isEqualTo(started);
  }
}
