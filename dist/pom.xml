<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fdblens</groupId>
    <artifactId>fdblens</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fdblens-dist</artifactId>
  <description>The archive and the container image, both made from the command's tree</description>

  <properties>
    <tree>${project.basedir}/../cli/target/fdblens</tree>
    <image.base>eclipse-temurin:21-jre</image.base>
    <image.name>fdblens:${project.version}</image.name>
    <!-- buildTar writes target/fdblens-image.tar; build pushes to the registry in image.name. -->
    <image.goal>buildTar</image.goal>
  </properties>

  <dependencies>
    <!-- Provided, so that its jars reach the image only once, as part of the tree. -->
    <dependency>
      <groupId>io.fdblens</groupId>
      <artifactId>fdblens-cli</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <id>archive</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>archive.xml</descriptor>
              </descriptors>
              <finalName>fdblens-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <archive>${project.build.directory}/fdblens-${project.version}.tar.gz</archive>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>image</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.google.cloud.tools</groupId>
            <artifactId>jib-maven-plugin</artifactId>
            <version>3.5.2</version>
            <configuration>
              <from>
                <image>${image.base}</image>
              </from>
              <to>
                <image>${image.name}</image>
              </to>
              <containerizingMode>packaged</containerizingMode>
              <extraDirectories>
                <paths>
                  <path>
                    <from>${tree}</from>
                    <into>/usr/local</into>
                  </path>
                </paths>
                <permissions>
                  <permission>
                    <file>/usr/local/bin/fdblens</file>
                    <mode>755</mode>
                  </permission>
                </permissions>
              </extraDirectories>
              <container>
                <entrypoint>/usr/local/bin/fdblens</entrypoint>
                <!-- The user of FoundationDB's own images. -->
                <user>4059:4059</user>
                <labels>
                  <org.opencontainers.image.title>fdblens</org.opencontainers.image.title>
                  <org.opencontainers.image.version>${project.version}</org.opencontainers.image.version>
                </labels>
              </container>
              <outputPaths>
                <tar>${project.build.directory}/fdblens-image.tar</tar>
              </outputPaths>
            </configuration>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>${image.goal}</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
