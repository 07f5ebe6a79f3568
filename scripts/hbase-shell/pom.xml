<?xml version="1.0" encoding="UTF-8"?>
<!-- What `egret hbase-shell` fetches. This shell talks to HBase 2.6, but needs its own jars. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.egret</groupId>
  <artifactId>hbase-shell-jars</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <dependencyManagement>
    <dependencies>
      <!-- HBase's JSP library asks for a version range, which makes Maven poll repositories. -->
      <dependency>
        <groupId>org.glassfish</groupId>
        <artifactId>javax.el</artifactId>
        <version>3.0.1-b12</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.hbase</groupId>
      <artifactId>hbase-shell</artifactId>
      <version>2.4.17</version>
      <!-- JRuby has these in its jar, and fails if HBase's older ones come first. -->
      <exclusions>
        <exclusion>
          <groupId>org.jruby.joni</groupId>
          <artifactId>joni</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.jruby.jcodings</groupId>
          <artifactId>jcodings</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.jruby</groupId>
      <artifactId>jruby-complete</artifactId>
      <version>9.3.13.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
