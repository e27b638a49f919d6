package io.fdblens.operator.objects;

import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import java.util.List;

/**
 * Gives a pod FoundationDB's client libraries, which the fdblens image lacks. An init container
 * copies each from FoundationDB's own image into a volume.
 *
 * @param repository an image repository whose tags are FoundationDB releases
 */
record ClientLibraries(PodAssembler pod, String repository, boolean platformAssignsUsers) {
  /** The number of the user fdb in FoundationDB's images. */
  private static final long FDB_USER = 4059;

  /** The first is the primary library, which loads the others. */
  void add(List<ClientRelease> libraries) {
    pod.env("LD_LIBRARY_PATH", emptyDirectory("primary-client"));
    copyLibrary(libraries.get(0), "--copy-primary-library", "primary-client");
    if (libraries.size() > 1) {
      pod.env("FDB_NETWORK_OPTION_EXTERNAL_CLIENT_DIRECTORY", emptyDirectory("other-clients"));
      libraries.stream()
          .skip(1)
          .forEach(other -> copyLibrary(other, "--copy-library", "other-clients"));
    }
    if (libraries.stream().anyMatch(ClientRelease::isAmd64Only)) {
      pod.podSpec().getNodeSelector().putIfAbsent("kubernetes.io/arch", "amd64");
    }
  }

  private String emptyDirectory(String name) {
    return pod.mount(name, new VolumeBuilder().withNewEmptyDir().endEmptyDir());
  }

  private void copyLibrary(ClientRelease release, String flag, String volume) {
    String directory = PodAssembler.MOUNTS + volume;
    ContainerBuilder init =
        new ContainerBuilder()
            .withName("client-" + release.protocol().replace('.', '-'))
            .withResources(pod.container().getResources())
            .withSecurityContext(pod.container().getSecurityContext())
            .addNewVolumeMount()
            .withName(volume)
            .withMountPath(directory)
            .endVolumeMount();
    if (release.hasMonitorImage()) {
      init.withImage(repository + ":" + release.version())
          .withArgs("--mode", "init", flag, release.protocol(), "--output-dir", directory);
    } else {
      // The server's image, which is in the same registry, has the same library.
      init.withImage(
              repository.replaceFirst("fdb-kubernetes-monitor$", "foundationdb")
                  + ":"
                  + release.version())
          .withCommand(
              "cp", "/usr/lib/libfdb_c.so", directory + "/libfdb_c_" + release.protocol() + ".so");
    }
    // The images give their user by name, which a kubelet cannot check against runAsNonRoot.
    if (pod.podSpec().getSecurityContext().getRunAsUser() == null && !platformAssignsUsers) {
      init.editSecurityContext().withRunAsUser(FDB_USER).endSecurityContext();
    }
    pod.podSpec().getInitContainers().add(init.build());
  }
}
