package io.egret.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.server.http.HttpListener;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PortsTest {
  private static final String HOST = "127.0.0.1";

  @Test
  void aListenerWhosePortIsTakenGetsAnother() throws IOException {
    try (ServerSocket first = Ports.listen(HOST, 0, PortsTest::socket);
        ServerSocket second = Ports.listen(HOST, first.getLocalPort(), PortsTest::socket);
        HttpListener third =
            Ports.listen(
                HOST,
                first.getLocalPort(),
                address ->
                    new HttpListener(address, null, Duration.ofMinutes(1), null, null, null))) {
      assertThat(new int[] {first.getLocalPort(), second.getLocalPort(), third.port()})
          .doesNotHaveDuplicates()
          .doesNotContain(0);
    }
  }

  @Test
  void aHostWithoutAnyPortIsNamed() {
    assertThatThrownBy(
            () ->
                Ports.listen(
                    HOST,
                    8765,
                    address -> {
                      throw new BindException("Cannot assign requested address");
                    }))
        .hasMessage("Cannot listen on 127.0.0.1");
  }

  private static ServerSocket socket(InetSocketAddress address) throws IOException {
    return new ServerSocket(address.getPort(), 1, address.getAddress());
  }
}
