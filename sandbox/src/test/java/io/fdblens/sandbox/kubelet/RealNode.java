package io.fdblens.sandbox.kubelet;

import static io.fdblens.sandbox.LocalKubernetes.SERVICE_ADDRESS;

import io.fdblens.engine.Child;
import io.fdblens.sandbox.KubernetesPrograms;
import io.fdblens.sandbox.LocalKubernetes;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.TemplateFiles;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * containerd, a kubelet and a scheduler. It runs only inside sandbox/kubelet/isolate, whose end is
 * also the end of the containers and their mounts.
 */
final class RealNode {
  private static final String RUNTIME = System.getProperty("kubelet.runtime");
  private static final String CTR = RUNTIME + "/usr/bin/ctr";

  private final ScratchDirectory home;

  RealNode(LocalKubernetes kubernetes, ScratchDirectory home) {
    this.home = home;
    for (String name : List.of("containerd.toml", "kubelet.yaml", "pods.conflist")) {
      home.write(
          name,
          TemplateFiles.fill(getClass(), name, Map.of("HOME", home.path(), "RUNTIME", RUNTIME)));
    }
    serve(RUNTIME + "/usr/bin/containerd", "--config=containerd.toml")
        .awaitReady("containerd", () -> Files.exists(Path.of("/run/containerd/containerd.sock")));
    for (File image : new File(System.getProperty("kubelet.images")).listFiles()) {
      home.run(CTR, "-n=k8s.io", "images", "import", image.toString());
    }
    forward(443, kubernetes.client().getMasterUrl().toString());
    String kubeconfig = "--kubeconfig=" + kubernetes.kubeconfig();
    serve(
        KubernetesPrograms.find("kube-scheduler"),
        kubeconfig,
        "--secure-port=0",
        "--leader-elect=false");
    serve(
            KubernetesPrograms.find("kubelet"),
            kubeconfig,
            "--config=kubelet.yaml",
            "--hostname-override=127.0.0.1",
            "--root-dir=" + home.file("kubelet"))
        .awaitReady("kubelet", () -> !kubernetes.client().nodes().list().getItems().isEmpty());
    kubernetes.kubectl("wait", "--for=condition=Ready", "node", "--all", "--timeout=2m");
    // Otherwise the work of the node lifecycle controller, which does not run here.
    kubernetes.kubectl("taint", "node", "--all", "node.kubernetes.io/not-ready-");
  }

  /** Lets pods reach a server on loopback at this port of the service address. */
  void forward(int port, String url) {
    String listener = "TCP-LISTEN:%d,bind=%s,fork".formatted(port, SERVICE_ADDRESS);
    serve(RUNTIME + "/usr/bin/socat", listener, "TCP:" + URI.create(url).getAuthority());
  }

  /** Sends SIGKILL to a container, named as in a pod's status. */
  void kill(String containerId) {
    home.run(
        CTR, "-n=k8s.io", "tasks", "kill", "--signal=KILL", URI.create(containerId).getAuthority());
  }

  private Child serve(String... command) {
    Map<String, String> environment =
        Map.of(
            "PATH",
            "%s/usr/bin:%s/usr/sbin:%s".formatted(RUNTIME, RUNTIME, System.getenv("PATH")),
            "LD_LIBRARY_PATH",
            RUNTIME + "/usr/lib/x86_64-linux-gnu");
    return Child.start(
        List.of(command), environment, home.newLog(Path.of(command[0]).getFileName().toString()));
  }
}
