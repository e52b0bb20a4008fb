<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.whatif</groupId>
    <artifactId>whatif</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>whatif-progress-points</artifactId>
  <description>The API that programs compile against. Free and harmless without the agent.</description>
  <properties>
    <module.name>dev.whatif</module.name>
  </properties>
</project>
