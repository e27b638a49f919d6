package io.fdblens.sandbox;

import java.nio.file.Path;

/** A self-signed certificate for loopback. It serves as server, client and authority at once. */
public record Certificate(Path file, Path key) {
  public static Certificate create(ScratchDirectory directory) {
    directory.run(
        ("openssl req -x509 -newkey rsa:2048 -nodes -days 365 -keyout tls.key -out tls.crt"
                + " -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1,DNS:localhost,IP:"
                + LocalKubernetes.SERVICE_ADDRESS)
            .split(" ", -1));
    return new Certificate(directory.file("tls.crt"), directory.file("tls.key"));
  }
}
