package io.egret.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.datatype.Datatype;
import io.egret.event.Event;
import io.egret.event.Layout;
import io.egret.event.Partition;
import io.egret.eventsets.EventSetExistsException;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.EventSets;
import io.egret.eventsets.Read;
import io.egret.store.catalog.SetName;
import io.egret.testing.SetUnderTest;
import io.egret.testing.TestCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.coprocessor.RegionCoprocessorEnvironment;
import org.apache.phoenix.query.QueryConstants;
import org.apache.phoenix.schema.stats.NoOpStatisticsCollector;
import org.apache.phoenix.schema.stats.StatisticsCollectorFactory;
import org.junit.jupiter.api.Test;

class CatalogIT {
  private static final EventSetOptions SMALL = EventSetOptions.DEFAULT.withSaltBuckets(1);

  private final Store store = TestCluster.get().store();
  private final String name = TestCluster.newName();

  @Test
  void createsListsAndDrops() throws Exception {
    EventSetOptions options =
        SMALL.withLayouts(Layout.KT).withPartition(Partition.YEAR).withKeyFields(List.of("温度"));

    store.create(name.toUpperCase(Locale.ROOT), options);

    assertThat(store.list()).contains(name, EventSets.MAIN).isSorted();
    assertThat(store.find(name).orElseThrow().options()).isEqualTo(options);
    assertThatThrownBy(() -> store.create(name, SMALL)).isInstanceOf(EventSetExistsException.class);
    assertThat(store.drop(name)).isTrue();
    assertThat(store.drop(name)).isFalse();
    assertThat(store.find(name)).isEmpty();
    assertThat(TestCluster.get().utility().getAdmin().listTableNames())
        .doesNotContain(new SetName(name).catalogTable(), new SetName(name).layoutTable(Layout.KT));
  }

  @Test
  void compactionsGatherNoStatisticsForPhoenix() throws IOException {
    RegionCoprocessorEnvironment phoenix =
        new SetUnderTest(SMALL)
            .regions()
            .get(0)
            .getCoprocessorHost()
            .findCoprocessorEnvironment(
                QueryConstants.UNGROUPED_AGGREGATE_REGION_OBSERVER_CLASSNAME);
    String table = phoenix.getRegionInfo().getTable().getNameAsString();

    assertThat(StatisticsCollectorFactory.createStatisticsCollector(phoenix, table, 0, null))
        .isInstanceOf(NoOpStatisticsCollector.class);
  }

  @Test
  void racingCreatorsAgreeOnOneSet() throws IOException {
    Set<EventSetOptions> seen = ConcurrentHashMap.newKeySet();

    Workers.forEach(
        List.of(1, 2, 3),
        3,
        buckets -> seen.add(store.openOrCreate(name, SMALL.withSaltBuckets(buckets)).options()));

    assertThat(seen).containsExactly(store.find(name).orElseThrow().options());
  }

  @Test
  void aHandleOfADroppedSetCannotReachItsSuccessor() throws IOException {
    SetUnderTest old = new SetUnderTest(SMALL);
    old.write(List.of(Event.at(1).origin(1, 1).field("old", "1").build()));

    store.drop(old.set.name());
    StoredSet successor = store.create(old.set.name(), SMALL);

    assertThatThrownBy(() -> old.write(List.of(Event.at(2).origin(1, 2).build())))
        .hasMessageContaining("open it again");
    assertThat(successor.fields()).isEmpty();
    assertThat(SetUnderTest.drain(successor.read(Read.oldestFirst()))).isEmpty();
  }

  @Test
  void aSetWhoseDropDiedCanBeCreatedAgain() throws IOException {
    SetUnderTest old = new SetUnderTest(SMALL);
    old.write(List.of(Event.at(1).origin(1, 1).build()));
    SetName oldName = new SetName(old.set.name());
    TestCluster.get().utility().deleteTable(old.layout.name());
    TestCluster.get().utility().getAdmin().disableTable(oldName.catalogTable());

    assertThat(store.find(oldName.text())).isEmpty();
    assertThat(SetUnderTest.drain(store.create(oldName.text(), SMALL).read(Read.oldestFirst())))
        .isEmpty();
  }

  @Test
  void mainAlwaysExists() throws IOException {
    assertThat(store.find("MAIN")).isPresent();
    assertThatThrownBy(() -> store.create("main", SMALL))
        .isInstanceOf(EventSetExistsException.class);
  }

  @Test
  void aNameThatNoSetCanHaveIsRefused() throws IOException {
    assertThatThrownBy(() -> store.create("a\"; DROP", SMALL)).hasMessageContaining("cannot name");
    assertThat(store.find("a.b")).isEmpty();
  }

  @Test
  void aDatatypeResolvesByItsNameOrItsLastPart() throws IOException {
    Datatypes datatypes = store.datatypes();
    Datatype orders = new Datatype("orders", Map.of("zone", "Asia/Tokyo"));

    assertThat(datatypes.define(orders, false)).isTrue();
    assertThat(datatypes.define(new Datatype("orders", Map.of()), false)).isFalse();
    assertThat(datatypes.resolve("shop.v2.orders")).contains(orders);
    assertThat(datatypes.resolve("shop.json").orElseThrow().name()).isEqualTo("json");
    assertThat(datatypes.drop("orders")).isTrue();
    assertThat(datatypes.resolve("orders")).isEmpty();
  }

  @Test
  void aClusterThatDoesNotAnswerIsAnError() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Configuration nowhere = HBaseConfiguration.create();
      nowhere.set(HConstants.ZOOKEEPER_QUORUM, "127.0.0.1");
      nowhere.setInt(HConstants.ZOOKEEPER_CLIENT_PORT, silent.getLocalPort());

      assertThatThrownBy(() -> EventSets.connect(nowhere))
          .hasMessage("No HBase answers through ZooKeeper at 127.0.0.1:" + silent.getLocalPort());
    }
  }
}
