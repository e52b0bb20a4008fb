<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.whatif</groupId>
    <artifactId>whatif</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>whatif-integrations</artifactId>
  <packaging>pom</packaging>
  <description>One module for each tool that whatif plugs into.</description>
  <modules>
    <module>samples</module>
    <module>embedded</module>
    <module>jmh</module>
    <module>junit</module>
    <module>maven</module>
    <module>micrometer</module>
    <module>spark</module>
  </modules>
</project>
