<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.whatif</groupId>
    <artifactId>whatif</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>whatif-agent</artifactId>
  <description>The -javaagent jar: a premain that starts the runtime in a private class loader.</description>
  <dependencies>
    <dependency>
      <groupId>dev.whatif</groupId>
      <artifactId>whatif-runtime</artifactId>
    </dependency>
  </dependencies>
</project>
