package io.fdblens.sandbox;

import static io.fdblens.engine.Machine.LOOPBACK;
import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.authentication.TokenRequestBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.engine.Child;
import io.fdblens.engine.Machine;
import io.fdblens.sandbox.pods.PodRunner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A real control plane on loopback: etcd, the API server with RBAC, and the controller manager. */
public final class LocalKubernetes implements AutoCloseable {
  /** Where pods under a real kubelet look for the API server. Nothing listens there by default. */
  public static final String SERVICE_ADDRESS = "10.96.0.1";

  private static final List<String> CONTROLLERS =
      List.of(
          "clusterrole-aggregation-controller",
          "deployment-controller",
          "garbage-collector-controller",
          "job-controller",
          "namespace-controller",
          "persistentvolume-binder-controller",
          "persistentvolumeclaim-protection-controller",
          "replicaset-controller",
          "root-ca-certificate-publisher-controller",
          "serviceaccount-controller",
          "ttl-after-finished-controller");

  private final ScratchDirectory directory;
  private final Certificate certificate;
  private final int port = Machine.freePort();
  private final Path kubeconfig;
  private final KubernetesClient client;
  private final Deque<Child> servers = new ArrayDeque<>();
  private @Nullable PodRunner pods;

  private LocalKubernetes(ScratchDirectory directory) {
    this.directory = directory;
    this.certificate = Certificate.create(directory);
    String token = UUID.randomUUID().toString();
    directory.write("tokens.csv", token + ",admin,1,system:masters\n");
    this.kubeconfig = writeKubeconfig(token, "default");
    Config config = Config.fromKubeconfig(kubeconfig.toFile());
    config.setRequestRetryBackoffLimit(2);
    this.client = new KubernetesClientBuilder().withConfig(config).build();
  }

  /** Starts the control plane, and a runner that runs every pod as local processes. */
  public static LocalKubernetes start(Path directory) {
    LocalKubernetes kubernetes = startControlPlane(directory);
    kubernetes.pods =
        new PodRunner(
            kubernetes.client, kubernetes.directory.directory("pods"), kubernetes::kubeconfigFor);
    return kubernetes;
  }

  /** Starts the control plane alone, so pods stay pending unless a kubelet joins. */
  public static LocalKubernetes startControlPlane(Path directory) {
    LocalKubernetes kubernetes = new LocalKubernetes(new ScratchDirectory(directory));
    try {
      kubernetes.launch();
      return kubernetes;
    } catch (RuntimeException e) {
      kubernetes.close();
      throw e;
    }
  }

  /** Why a control plane cannot run on this machine, if it cannot. */
  public static Optional<String> unavailable() {
    return KubernetesPrograms.unavailable();
  }

  /** A client that may do everything. */
  public KubernetesClient client() {
    return client;
  }

  /** The administrator's kubeconfig. */
  public Path kubeconfig() {
    return kubeconfig;
  }

  /** A kubeconfig with no more rights than the service account has. */
  public Path kubeconfigFor(String namespace, String serviceAccount) {
    var request =
        new TokenRequestBuilder()
            .withNewSpec()
            .withExpirationSeconds(Duration.ofDays(365).toSeconds())
            .endSpec()
            .build();
    var account = client.serviceAccounts().inNamespace(namespace).withName(serviceAccount);
    return writeKubeconfig(account.tokenRequest(request).getStatus().getToken(), namespace);
  }

  /** Runs kubectl as the administrator. A failure throws, with the output in its message. */
  public String kubectl(String... arguments) {
    List<String> command = new ArrayList<>(List.of(KubernetesPrograms.find("kubectl")));
    command.addAll(List.of(arguments));
    return directory.run(
        Map.of(
            "KUBECONFIG",
            kubeconfig.toString(),
            "KUBECACHEDIR",
            directory.file("cache").toString()),
        command);
  }

  /** Applies YAML, which may hold several documents. */
  public void apply(String yaml) {
    kubectl("apply", "--filename=" + directory.write(UUID.randomUUID() + ".yaml", yaml));
  }

  /** Creates a namespace, and returns its name once pods can be created in it. */
  public String newNamespace() {
    var wanted = new NamespaceBuilder().withNewMetadata().withGenerateName("test-").endMetadata();
    String name = client.resource(wanted.build()).create().getMetadata().getName();
    client
        .serviceAccounts()
        .inNamespace(name)
        .withName("default")
        .waitUntilCondition(Objects::nonNull, 1, TimeUnit.MINUTES);
    return name;
  }

  public PodRunner pods() {
    return requireNonNull(pods, "This control plane was started without a pod runner");
  }

  @Override
  public void close() {
    if (pods != null) {
      pods.close();
    }
    client.close();
    servers.forEach(Child::kill);
  }

  private void launch() {
    String etcd = "http://" + LOOPBACK + ":" + Machine.freePort();
    String peer = "http://" + LOOPBACK + ":" + Machine.freePort();
    serve(
        "etcd",
        "--data-dir=etcd",
        // Its data is thrown away, and a busy disk would stall the API server.
        "--unsafe-no-fsync",
        "--listen-client-urls=" + etcd,
        "--advertise-client-urls=" + etcd,
        "--listen-peer-urls=" + peer,
        "--initial-advertise-peer-urls=" + peer,
        "--initial-cluster=default=" + peer);
    serve(
            "kube-apiserver",
            "--etcd-servers=" + etcd,
            "--bind-address=" + LOOPBACK,
            "--advertise-address=" + LOOPBACK,
            "--secure-port=" + port,
            "--endpoint-reconciler-type=none",
            "--tls-cert-file=" + certificate.file(),
            "--tls-private-key-file=" + certificate.key(),
            "--enable-priority-and-fairness=false",
            "--token-auth-file=tokens.csv",
            "--authorization-mode=RBAC",
            "--service-account-issuer=" + url(),
            "--service-account-key-file=" + certificate.key(),
            "--service-account-signing-key-file=" + certificate.key(),
            "--service-cluster-ip-range=" + SERVICE_ADDRESS + "/24",
            "--kubelet-preferred-address-types=InternalIP",
            "--enable-admission-plugins=OwnerReferencesPermissionEnforcement")
        .awaitReady("kube-apiserver", () -> has("/readyz"));
    serve(
            "kube-controller-manager",
            "--kubeconfig=" + kubeconfig,
            "--secure-port=0",
            "--leader-elect=false",
            "--flex-volume-plugin-dir=plugins",
            "--root-ca-file=" + certificate.file(),
            "--controllers=" + String.join(",", CONTROLLERS))
        .awaitReady(
            "kube-controller-manager",
            () -> has("/api/v1/namespaces/default/serviceaccounts/default"));
  }

  private Child serve(String program, String... arguments) {
    List<String> command = new ArrayList<>(List.of(KubernetesPrograms.find(program)));
    command.addAll(List.of(arguments));
    // These are Go programs. Collecting their garbage less often saves CPU.
    Child server = Child.start(command, Map.of("GOGC", "300"), directory.file(program + ".log"));
    servers.push(server);
    return server;
  }

  private boolean has(String path) {
    try {
      return client.raw(path) != null;
    } catch (KubernetesClientException e) {
      return false;
    }
  }

  private String url() {
    return "https://" + LOOPBACK + ":" + port;
  }

  private Path writeKubeconfig(String token, String namespace) {
    var values =
        Map.of("URL", url(), "CA", certificate.file(), "TOKEN", token, "NAMESPACE", namespace);
    return directory.write(
        "kubeconfig-" + UUID.randomUUID(),
        TemplateFiles.fill(getClass(), "kubeconfig.yaml", values));
  }
}
