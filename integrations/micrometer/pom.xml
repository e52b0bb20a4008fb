<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.whatif</groupId>
    <artifactId>whatif-integrations</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>whatif-micrometer</artifactId>
  <description>Micrometer's meters as progress points. The agent holds the code, so that programs need no new jar.</description>
  <properties>
    <unpublished>true</unpublished>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.whatif</groupId>
      <artifactId>whatif-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.whatif</groupId>
      <artifactId>whatif-report</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.whatif</groupId>
      <artifactId>whatif-samples</artifactId>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
