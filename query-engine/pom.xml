<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.egret</groupId>
    <artifactId>egret</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>query-engine</artifactId>
  <description>Vectors, expressions, functions and operators, for region servers and the driver</description>

  <properties>
    <test.parallel>true</test.parallel>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.egret</groupId>
      <artifactId>column-blocks</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.egret</groupId>
      <artifactId>column-blocks</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.github.ua-parser</groupId>
      <artifactId>uap-java</artifactId>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>${duckdb.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
