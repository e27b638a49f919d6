package io.fdblens.sandbox.operator;

import static io.fdblens.sandbox.operator.TeamNamespace.awaitGone;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.operator.api.Condition;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.LocalKubernetes;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Random edits, deletions and operator restarts over three resources and three live databases. Run
 * it for longer or differently with -Dedits and -Dseed.
 */
@ExtendWith(Servers.class)
class RandomEditsTest {
  private static final int SIZE = 3;

  private final Random random = new Random(Long.getLong("seed", 1));
  private final String prefix = UUID.randomUUID() + "-";
  private final List<LocalFoundationDb> databases = new ArrayList<>();
  private final List<String> databaseIds = new ArrayList<>();
  private final List<TeamNamespace> teams = new ArrayList<>();
  private final int[] databaseOf = {0, 1, 2};

  /** The uid of a resource and the id of a database that it has had a right to. */
  private final Set<String> rightful = new HashSet<>();

  @Test
  void noHistoryGetsForeignRowsAndNoEditDisturbsAnotherResource(LocalClickHouse clickHouse) {
    Servers.assume(LocalKubernetes.class, LocalFoundationDb.class);
    try (ScratchDirectory scratch = ScratchDirectory.temporary();
        LocalKubernetes kubernetes =
            LocalKubernetes.start(scratch.directory("kubernetes").path())) {
      SharedOperatorBase.apply(kubernetes);
      for (int i = 0; i < SIZE; i++) {
        databases.add(LocalFoundationDb.start(scratch.directory("fdb-" + i).path()));
        databaseIds.add(databaseId(scratch, databases.get(i)));
        teams.add(new TeamNamespace(kubernetes, clickHouse));
        create(i, i);
      }
      Map<Integer, String> running = settle();
      assertThat(running).hasSize(SIZE);

      for (int step = 0; step < Integer.getInteger("edits", 8); step++) {
        if (step % 4 == 1) {
          SharedOperatorBase.operatorPods(kubernetes)
              .forEach(pod -> kubernetes.client().resource(pod).delete());
        }
        int edited = random.nextInt(SIZE);
        String what = "step %d: %s".formatted(step, change(edited));
        running.remove(edited);
        Map<Integer, String> now = settle();
        System.out.println(what + "; running: " + now.keySet());
        assertThat(now).as(what).containsAllEntriesOf(running);
        now.keySet()
            .forEach(
                i ->
                    assertThat(LiveProfilingTest.rate(databases.get(databaseOf[i])))
                        .as(what)
                        .isEqualTo(rate(i)));
        checkHistories(what);
        running = now;
      }

      teams.forEach(index -> index.resource().delete());
      teams.forEach(index -> awaitGone(index.resource()));
      databases.forEach(LiveProfilingTest::awaitOff);
    } finally {
      databases.forEach(LocalFoundationDb::close);
    }
  }

  private static String databaseId(ScratchDirectory scratch, LocalFoundationDb fdb) {
    return scratch
        .run(
            Checkout.command().toString(),
            "profiling",
            "get",
            "--cluster-file=" + fdb.clusterFile())
        .replaceAll("(?s).*database id: +(\\w+).*", "$1");
  }

  private static double rate(int index) {
    return (index + 1) / 100.0;
  }

  private void create(int index, int name) {
    teams
        .get(index)
        .create(clusterFile(index), "clusterName: " + prefix + name, "sampleRate: " + rate(index));
  }

  /** In either of two spellings, so that some collisions show only in the database id. */
  private String clusterFile(int index) {
    String text = databases.get(databaseOf[index]).connectionString();
    return "clusterFile: {connectionString: '%s'}"
        .formatted(random.nextBoolean() ? text : text.replace("127.0.0.1", "localhost"));
  }

  private String change(int index) {
    TeamNamespace team = teams.get(index);
    int name = random.nextInt(SIZE + 2);
    int kind = random.nextInt(3);
    if (kind == 0) {
      team.edit("clusterName: " + prefix + name);
      return "resource %d gets name %d".formatted(index, name);
    }
    databaseOf[index] = random.nextInt(SIZE);
    if (kind == 1) {
      team.edit(clusterFile(index));
      return "resource %d gets database %d".formatted(index, databaseOf[index]);
    }
    team.resource().withPropagationPolicy(DeletionPropagation.FOREGROUND).delete();
    awaitGone(team.resource());
    create(index, name);
    return "resource %d is made again with name %d and database %d"
        .formatted(index, name, databaseOf[index]);
  }

  /**
   * Waits until each resource is ready or has collided. Returns the pods of those that are ready.
   */
  private Map<Integer, String> settle() {
    Map<Integer, String> running = new TreeMap<>();
    for (int i = 0; i < SIZE; i++) {
      Condition ready =
          teams
              .get(i)
              .awaitReason(
                  "Ingesting", "DuplicateDatabase", "DuplicateClusterName", "ClusterNameTaken");
      if (ready.status().equals("True")) {
        running.put(i, teams.get(i).ingester().getMetadata().getUid());
      }
    }
    for (int i = 0; i < SIZE; i++) {
      int index = i;
      if (running.keySet().stream()
          .noneMatch(other -> other != index && databaseOf[other] == databaseOf[index])) {
        rightful.add(
            teams.get(index).resource().get().uid() + " " + databaseIds.get(databaseOf[index]));
      }
    }
    return running;
  }

  /** Each batch says which resource wrote it, and from which database. */
  private void checkHistories(String what) {
    for (int name = 0; name < SIZE + 2; name++) {
      List<String> batches =
          teams
              .get(0)
              .ask(
                  """
              SELECT JSONExtractString(manifest, 'progress', 'owner') || ' ' || JSONExtractString(manifest, 'progress', 'database_id')
              FROM attempts WHERE cluster = '%s' AND shape = 0 ORDER BY batch
              """
                      .formatted(prefix + name));
      assertThat(batches)
          .as(what)
          .isSubsetOf(rightful)
          .hasSizeGreaterThanOrEqualTo(name < SIZE ? 1 : 0);
      for (int i = 1; i < batches.size(); i++) {
        assertThat(Splitter.on(' ').split(batches.get(i)))
            .as("%s: the resource and the database never change together", what)
            .containsAnyElementsOf(Splitter.on(' ').split(batches.get(i - 1)));
      }
    }
  }
}
