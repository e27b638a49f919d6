package io.fdblens.sandbox;

import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.fdblens.engine.Machine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;

/** HTTPS in front of a local server, because the embedded ClickHouse has no TLS of its own. */
public final class TlsRelay implements AutoCloseable {
  private final ServerSocket listener;
  private final int target;

  public TlsRelay(Certificate certificate, String url) {
    this.target = URI.create(url).getPort();
    try {
      String file = certificate.file().toString();
      String key = certificate.key().toString();
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(SSLUtils.keyManagers(null, file, null, key, "RSA", "", null, ""), null, null);
      this.listener =
          context
              .getServerSocketFactory()
              .createServerSocket(0, 0, InetAddress.getLoopbackAddress());
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException("Cannot serve TLS", e);
    }
    inBackground(this::accept);
  }

  public String url() {
    return "https://" + Machine.LOOPBACK + ":" + listener.getLocalPort();
  }

  @Override
  public void close() {
    try {
      listener.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        Socket client = listener.accept();
        inBackground(() -> relay(client));
      } catch (IOException e) {
        // The listener was closed.
      }
    }
  }

  private void relay(Socket client) {
    try (client;
        Socket server = new Socket(InetAddress.getLoopbackAddress(), target)) {
      inBackground(() -> copy(client, server));
      copy(server, client);
    } catch (IOException e) {
      // The server is down, which the client learns from the closed connection.
    }
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "TLS relay");
    thread.setDaemon(true);
    thread.start();
  }

  private static void copy(Socket from, Socket to) {
    try (to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException e) {
      // Either side may hang up at any time.
    }
  }
}
