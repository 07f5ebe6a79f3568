<?xml version="1.0" encoding="UTF-8"?>
<!-- Hides HDFS's own file of this name, whose defaults its code has too. HBase and Phoenix would
     parse it again for each region that opens and each file that is written. -->
<configuration/>
