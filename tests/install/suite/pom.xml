<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.warpscope</groupId>
    <artifactId>tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>dev.warpscope.install.tests</artifactId>
  <packaging>jar</packaging>
  <name>Warpscope Install Tests</name>
  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <!-- releng/warpscope names the site that it built before this build began. -->
    <warpscope.earlierSite></warpscope.earlierSite>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
  <build>
    <testSourceDirectory>src</testSourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          <systemPropertyVariables>
            <warpscope.root>${warpscope.root}</warpscope.root>
            <warpscope.earlierSite>${warpscope.earlierSite}</warpscope.earlierSite>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <!-- With the other tests: at verify, not at package. -->
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
