<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.egret</groupId>
    <artifactId>egret</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>store-tests</artifactId>
  <description>Tests of the Java API, the coprocessors and the loaders on a real HBase</description>

  <properties>
    <!-- These tests mostly wait for HBase, so two clusters finish sooner than one. -->
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <!-- First, so that its hdfs-default.xml and yarn-default.xml hide Hadoop's. -->
    <dependency>
      <groupId>io.egret</groupId>
      <artifactId>eventsets</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.egret</groupId>
      <artifactId>ingest-mapreduce</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.egret</groupId>
      <artifactId>ingest-mapreduce</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hbase</groupId>
      <artifactId>hbase-testing-util</artifactId>
      <version>${hbase.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>${duckdb.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
