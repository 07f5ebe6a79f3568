<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Phoenix takes this from a process's first connection to a cluster, whoever opens that. -->
  <property>
    <name>phoenix.functions.allowUserDefinedFunctions</name>
    <value>true</value>
  </property>
</configuration>
