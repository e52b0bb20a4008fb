<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.whatif</groupId>
    <artifactId>whatif</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>whatif-live</artifactId>
  <description>What a running agent and the commands that watch it share: the registry and the mapped file.</description>
  <dependencies>
    <dependency>
      <groupId>dev.whatif</groupId>
      <artifactId>whatif-profile</artifactId>
    </dependency>
    <dependency>
      <groupId>org.agrona</groupId>
      <artifactId>agrona</artifactId>
    </dependency>
  </dependencies>
</project>
