<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fdblens</groupId>
    <artifactId>fdblens</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fdblens-cli</artifactId>
  <description>The fdblens command</description>

  <dependencies>
    <dependency>
      <groupId>io.fdblens</groupId>
      <artifactId>fdblens-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fdblens</groupId>
      <artifactId>fdblens-ingester</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fdblens</groupId>
      <artifactId>fdblens-operator</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
    </dependency>
  </dependencies>
</project>
