<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.egret</groupId>
  <artifactId>egret</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Egret</name>
  <description>A schemaless log and time-series store on Apache HBase and Phoenix</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <!-- A module may depend only on those listed before it; ModuleOrderTest checks this. -->
  <modules>
    <module>rowkey-design</module>
    <module>field-extraction</module>
    <module>column-blocks</module>
    <module>query-engine</module>
    <module>hbase-coprocessors</module>
    <module>eventsets</module>
    <module>phoenix-udfs</module>
    <module>phoenix-driver</module>
    <module>ingest-mapreduce</module>
    <module>store-tests</module>
    <module>console</module>
    <module>server</module>
    <module>sql-tests</module>
    <module>cli</module>
    <module>interop</module>
    <module>benchmarks</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Fixed, so that the same sources give the same server jar, and no needless upgrade. -->
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
    <maven.compiler.release>17</maven.compiler.release>
    <!-- Looking for annotation processors would read each of Hadoop's jars. -->
    <maven.compiler.proc>none</maven.compiler.proc>

    <hbase.version>2.6.1-hadoop3</hbase.version>
    <hadoop.version>3.3.5</hadoop.version>
    <phoenix.version>5.2.1</phoenix.version>

    <queryserver.version>6.0.0</queryserver.version>
    <antlr.version>4.13.2</antlr.version>
    <archunit.version>1.5.1</archunit.version>
    <assertj.version>3.27.7</assertj.version>
    <avatica.version>1.28.0</avatica.version>
    <bouncycastle.version>1.87</bouncycastle.version>
    <commons-compress.version>1.21</commons-compress.version>
    <commons-text.version>1.10.0</commons-text.version>
    <duckdb.version>1.5.6.0</duckdb.version>
    <error-prone.version>2.42.0</error-prone.version>
    <fastcsv.version>4.4.0</fastcsv.version>
    <google-java-format.version>1.28.0</google-java-format.version>
    <hash4j.version>0.31.0</hash4j.version>
    <jackson.version>2.23.0</jackson.version>
    <jersey.version>1.19.4</jersey.version>
    <jline.version>3.21.0</jline.version>
    <jqwik.version>1.9.3</jqwik.version>
    <jspecify.version>1.0.1</jspecify.version>
    <junit.version>5.14.5</junit.version>
    <kafka.version>4.4.0</kafka.version>
    <nullaway.version>0.14.4</nullaway.version>
    <parquet.version>1.18.2</parquet.version>
    <picocli.version>4.7.7</picocli.version>
    <postgresql.version>42.7.7</postgresql.version>
    <progressbar.version>0.10.2</progressbar.version>
    <prometheus.version>1.10.0</prometheus.version>
    <questdb.version>9.3.4</questdb.version>
    <re2j.version>1.8</re2j.version>
    <slf4j.version>1.7.36</slf4j.version>
    <grok.version>2.19.6</grok.version>
    <snappy.version>1.1.10.12</snappy.version>
    <spark.version>3.5.10</spark.version>
    <sqlline.version>1.12.0</sqlline.version>
    <uap.version>1.6.1</uap.version>
    <undertow.version>2.4.4.Final</undertow.version>
    <zstd.version>1.5.7-28</zstd.version>

    <!-- -Dlint.fails=false lists all warnings, where the first would end the build. -->
    <lint.fails>true</lint.fails>
    <!-- Few tests repay the optimising compiler. Without it, the default code cache is too small for HBase. -->
    <test.jit>-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m</test.jit>
    <test.jvm>@${maven.multiModuleProjectDirectory}/scripts/jvm.options -XX:+UseParallelGC ${test.jit}</test.jvm>
    <!-- Whether unit test classes run side by side. Only for modules whose tests share no state. -->
    <test.parallel>false</test.parallel>
    <error-prone.plugin>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-sources/.*</error-prone.plugin>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>${junit.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>${jackson.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-api</artifactId>
        <version>${slf4j.version}</version>
      </dependency>
      <dependency>
        <groupId>com.google.re2j</groupId>
        <artifactId>re2j</artifactId>
        <version>${re2j.version}</version>
      </dependency>
      <dependency>
        <groupId>com.github.ua-parser</groupId>
        <artifactId>uap-java</artifactId>
        <version>${uap.version}</version>
        <exclusions>
          <exclusion>
            <groupId>org.apache.commons</groupId>
            <artifactId>commons-collections4</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
      <dependency>
        <groupId>com.github.luben</groupId>
        <artifactId>zstd-jni</artifactId>
        <version>${zstd.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.commons</groupId>
        <artifactId>commons-compress</artifactId>
        <version>${commons-compress.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.commons</groupId>
        <artifactId>commons-text</artifactId>
        <version>${commons-text.version}</version>
      </dependency>
      <dependency>
        <groupId>org.xerial.snappy</groupId>
        <artifactId>snappy-java</artifactId>
        <version>${snappy.version}</version>
      </dependency>
      <dependency>
        <groupId>org.bouncycastle</groupId>
        <artifactId>bcprov-jdk18on</artifactId>
        <version>${bouncycastle.version}</version>
      </dependency>
      <!-- HBase's JSP library asks for a version range, which makes Maven poll repositories. -->
      <dependency>
        <groupId>org.glassfish</groupId>
        <artifactId>javax.el</artifactId>
        <version>3.0.1-b12</version>
      </dependency>
      <!-- sqlline and the progress bar must share one JLine. -->
      <dependency>
        <groupId>org.jline</groupId>
        <artifactId>jline-terminal</artifactId>
        <version>${jline.version}</version>
      </dependency>
      <!-- Phoenix asks for an older HBase. -->
      <dependency>
        <groupId>org.apache.hbase</groupId>
        <artifactId>hbase-mapreduce</artifactId>
        <version>${hbase.version}</version>
      </dependency>
      <!-- Phoenix asks for a newer Hadoop than HBase brings. -->
      <dependency>
        <groupId>org.apache.hadoop</groupId>
        <artifactId>hadoop-yarn-api</artifactId>
        <version>${hadoop.version}</version>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-reload4j</artifactId>
        <version>${slf4j.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>${jspecify.version}</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>${assertj.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-reload4j</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-assembly-plugin</artifactId>
          <version>3.7.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <!-- *Test needs no cluster; *IT runs on a real HBase. Those of the lower modules are in
           store-tests and sql-tests, so that the build of the upper ones need not wait for them. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <!-- A small young generation is used again, where a growing one needs fresh pages.
               The old one starts large, since it would grow only by full collections. -->
          <argLine>${test.jvm} -Xmn256m -Xms1g -XX:MetaspaceSize=256m</argLine>
          <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          <systemPropertyVariables>
            <junit.jupiter.execution.parallel.enabled>${test.parallel}</junit.jupiter.execution.parallel.enabled>
            <junit.jupiter.execution.parallel.mode.classes.default>concurrent</junit.jupiter.execution.parallel.mode.classes.default>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <argLine>${test.jvm} -Xms1g -Xmx3g -XX:MetaspaceSize=256m</argLine>
          <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <runOrder>alphabetical</runOrder>
          <systemPropertyVariables>
            <junit.jupiter.execution.timeout.default>5m</junit.jupiter.execution.timeout.default>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Off by default, since Spark is a large download. -->
    <profile>
      <id>spark</id>
      <modules>
        <module>spark-connector</module>
      </modules>
    </profile>
    <!-- Failsafe ignores -DskipTests. -->
    <profile>
      <id>no-tests</id>
      <activation>
        <property>
          <name>skipTests</name>
        </property>
      </activation>
      <properties>
        <skipITs>true</skipITs>
      </properties>
    </profile>
    <!-- On unless -Dquick is given, as the launcher does. The checks follow a module's unit tests,
         so `mvn test` does not wait for them. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <googleJavaFormat>
                  <version>${google-java-format.version}</version>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <!-- The goal `compile` would make the linter's folder the module's artifact. -->
              <execution>
                <id>lint</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>testCompile</goal>
                </goals>
                <configuration>
                  <compileSourceRoots>${project.compileSourceRoots}</compileSourceRoots>
                  <outputDirectory>${project.build.directory}/lint/main</outputDirectory>
                  <failOnWarning>${lint.fails}</failOnWarning>
                  <annotationProcessorPaths>
                    <path>
                      <groupId>com.google.errorprone</groupId>
                      <artifactId>error_prone_core</artifactId>
                      <version>${error-prone.version}</version>
                    </path>
                    <path>
                      <groupId>com.uber.nullaway</groupId>
                      <artifactId>nullaway</artifactId>
                      <version>${nullaway.version}</version>
                    </path>
                  </annotationProcessorPaths>
                  <compilerArgs>
                    <!-- path and classfile report on other projects' jars. -->
                    <arg>-Xlint:all,-processing,-path,-classfile</arg>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${error-prone.plugin} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.egret</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>lint-tests</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>testCompile</goal>
                </goals>
                <configuration>
                  <outputDirectory>${project.build.directory}/lint/test</outputDirectory>
                  <failOnWarning>${lint.fails}</failOnWarning>
                  <annotationProcessorPaths>
                    <path>
                      <groupId>com.google.errorprone</groupId>
                      <artifactId>error_prone_core</artifactId>
                      <version>${error-prone.version}</version>
                    </path>
                  </annotationProcessorPaths>
                  <compilerArgs>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${error-prone.plugin}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
