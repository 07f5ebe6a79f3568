package io.egret.table;

/**
 * Work done in region servers.
 *
 * @param headers the block headers looked at
 * @param blocks the blocks of which more than the header was read
 * @param bytes the stored bytes read from those blocks
 */
public record ReadCost(long headers, long blocks, long bytes) {
  public static final ReadCost NONE = new ReadCost(0, 0, 0);

  public ReadCost plus(ReadCost other) {
    return new ReadCost(headers + other.headers, blocks + other.blocks, bytes + other.bytes);
  }

  public ReadCost minus(ReadCost other) {
    return new ReadCost(headers - other.headers, blocks - other.blocks, bytes - other.bytes);
  }
}
