<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.whatif</groupId>
    <artifactId>whatif-integrations</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>whatif-samples</artifactId>
  <description>For tests: builds a sample project outside the checkout, as a new user would.</description>
  <properties>
    <unpublished>true</unpublished>
  </properties>
</project>
