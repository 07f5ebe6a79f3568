<?xml version="1.0" encoding="UTF-8"?>
<!-- Hides YARN's own file, which HBase and Phoenix would parse again for each region that opens
     and each store file that is written. TestCluster loads the real one, once. -->
<configuration/>
