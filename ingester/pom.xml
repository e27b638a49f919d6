<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fdblens</groupId>
    <artifactId>fdblens</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fdblens-ingester</artifactId>
  <description>Tails the profile buffer into ClickHouse</description>

  <dependencies>
    <dependency>
      <groupId>io.fdblens</groupId>
      <artifactId>fdblens-core</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.failsafe</groupId>
      <artifactId>failsafe</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.datasketches</groupId>
      <artifactId>datasketches-java</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fdblens</groupId>
      <artifactId>fdblens-engine</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.fdblens</groupId>
      <artifactId>fdblens-testing</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
