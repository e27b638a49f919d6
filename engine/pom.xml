<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fdblens</groupId>
    <artifactId>fdblens</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fdblens-engine</artifactId>
  <description>Runs a private ClickHouse on loopback</description>

  <dependencies>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
    </dependency>
  </dependencies>
</project>
