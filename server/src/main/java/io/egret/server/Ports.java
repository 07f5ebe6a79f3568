package io.egret.server;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Starts a listener on a wanted port, or on another if that is taken. */
final class Ports {
  interface Binder<T> {
    T bind(InetSocketAddress address) throws IOException;
  }

  private Ports() {}

  /** It does not test the port first, since another process could take it after the test. */
  static <T> T listen(String host, int port, Binder<T> binder) throws IOException {
    try {
      return binder.bind(new InetSocketAddress(InetAddress.getByName(host), port));
    } catch (IOException | RuntimeException e) {
      // Undertow wraps the exception.
      BindException taken = ExceptionUtils.throwableOfType(e, BindException.class);
      if (taken == null) {
        throw e;
      }
      if (port == 0) {
        throw new IOException("Cannot listen on " + host, taken);
      }
      return listen(host, 0, binder);
    }
  }
}
