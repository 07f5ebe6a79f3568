package org.apache.hadoop.hbase.ipc;

import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;

/**
 * The Netty threads that all of a process's HBase connections share. This class is in HBase's
 * package because nothing public reaches them.
 */
public final class ClientEventLoop {
  private ClientEventLoop() {}

  /**
   * Ends them, after which no call can be made. They idle in native code, and an exiting JVM waits
   * 300 ms for such threads.
   */
  public static void stop() {
    NettyRpcClientConfigHelper.getEventLoopConfig(new Configuration(false))
        .getFirst()
        .shutdownGracefully(0, 0, TimeUnit.SECONDS)
        .awaitUninterruptibly(100, TimeUnit.MILLISECONDS);
  }
}
