<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.whatif</groupId>
    <artifactId>whatif</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>whatif-runtime</artifactId>
  <description>What runs inside the profiled JVM: lifecycle, sampling backends, probes and experiments.</description>
  <dependencies>
    <dependency>
      <groupId>dev.whatif</groupId>
      <artifactId>whatif-virtual-speedup</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.whatif</groupId>
      <artifactId>whatif-analysis</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.profiler</groupId>
      <artifactId>async-profiler</artifactId>
    </dependency>
  </dependencies>
</project>
