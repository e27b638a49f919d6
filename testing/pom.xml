<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fdblens</groupId>
    <artifactId>fdblens</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fdblens-testing</artifactId>
  <description>Makes records and captures for tests and benchmarks</description>

  <dependencies>
    <dependency>
      <groupId>io.fdblens</groupId>
      <artifactId>fdblens-core</artifactId>
    </dependency>
  </dependencies>
</project>
