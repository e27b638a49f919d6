package io.fdblens.operator.reconcile;

import static io.fdblens.operator.TestingResources.CREATED;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.operator.TestingResources;
import io.fdblens.operator.api.AnalyzerStatus;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.Workloads;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Resources were created in the order of their names, so "a" is the oldest. */
class ClaimRegistryTest {
  private final Map<String, ProfileAnalyzer> resources = new TreeMap<>();
  private Instant now = CREATED.plusSeconds(600);
  private ClaimRegistry registry = newOperator();

  private ClaimRegistry newOperator() {
    return new ClaimRegistry(() -> List.copyOf(resources.values()), now);
  }

  /** Returns the reason why the resource must wait, or Granted. A null id means no heartbeat. */
  private String ask(String name, String clusterName, String connection, String id) {
    Workloads workloads =
        TestingResources.workloads(name, connection, "clusterName: " + clusterName);
    ProfileAnalyzer resource = resources.computeIfAbsent(name, key -> workloads.resource());
    Heartbeat beat = id == null ? null : TestingResources.heartbeat("p", "h", 0, id, 0, 0);
    ClaimRegistry.Decision decision =
        registry.decide(resource, ClaimRegistry.Request.of(workloads, beat), now);
    resource.setStatus(new AnalyzerStatus(1, List.of(), null, null, null, decision.claim(), null));
    return decision.blocker() == null ? "Granted" : decision.blocker().reason();
  }

  @ParameterizedTest
  @CsvSource({
    "prod,  other:1@s:1, ,   DuplicateClusterName",
    "stage, db:1@p:1,    ,   DuplicateDatabase",
    "stage, db:1@alias:1, ,  Identifying",
    "stage, db:1@alias:1, P, DuplicateDatabase",
    "stage, old:0@p:1,   P,  DuplicateDatabase",
    "stage, db:2@s:1,    S,  Granted",
    "stage, db:2@s:1,    '', Granted"
  })
  void anOlderResourceThatIsEditedToCollideWaitsAndTheHolderGoesOn(
      String clusterName, String connection, String id, String outcome) {
    ask("a", "stage", "other:1@s:1", "S");
    ask("b", "prod", "db:1@p:1", "P");

    for (int run = 0; run < 2; run++) {
      assertThat(ask("a", clusterName, connection, id)).isEqualTo(outcome);
      assertThat(ask("b", "prod", "db:1@p:1", null)).isEqualTo("Granted");
      registry = newOperator();
    }
  }

  @Test
  void aDatabaseStaysHeldThroughAChangeOfCoordinators() {
    ask("b", "prod", "db:1@p:1", "P");
    assertThat(ask("b", "prod", "db:9@new:1", null)).isEqualTo("Granted");

    assertThat(ask("a", "stage", "db:1@p:1", "P")).isEqualTo("DuplicateDatabase");
  }

  @Test
  void aResourceThatWaitsRemembersItsDatabaseAndTakesItOnceItIsFree() {
    ask("a", "prod", "db:1@p:1", "P");
    ask("b", "stage", "db:1@alias:1", "P");
    assertThat(ask("b", "stage", "db:1@alias:1", null)).isEqualTo("DuplicateDatabase");

    resources.remove("a");
    assertThat(ask("b", "stage", "db:1@alias:1", null)).isEqualTo("Granted");
    assertThat(registry.held(resources.get("b")).storesProfiles()).isFalse();
  }

  @Test
  void aHolderThatCannotConnectHoldsUpOthersOfItsDescriptionForAMinute() {
    ask("a", "prod", "db:1@p:1", null);
    assertThat(ask("b", "stage", "db:2@s:1", "S")).isEqualTo("Identifying");

    now = now.plusSeconds(61);
    assertThat(ask("b", "stage", "db:2@s:1", "S")).isEqualTo("Granted");
  }

  /** The first release wrote what a resource asked for into its status, also when it had lost. */
  @Test
  void ofTwoStatusesThatHoldTheSameTheOlderWins() {
    ask("a", "prod", "db:1@p:1", "P");
    resources.put("b", TestingResources.workloads("b", "db:1@p:1", "").resource());
    resources.get("b").setStatus(resources.get("a").getStatus());
    registry = newOperator();

    assertThat(ask("a", "prod", "db:1@p:1", null)).isEqualTo("Granted");
    assertThat(ask("b", "prod", "db:1@p:1", null)).isEqualTo("DuplicateDatabase");
  }

  /** The host's first letter names the database, and an ingester reports it once it has a pod. */
  @Test
  void throughRandomEditsNoTwoRunOnOneThingAndNoneIsStoppedByAnother() {
    List<String> files =
        List.of("db:1@p:1", "db:1@p-alias:1", "db:2@s:1", "db:2@s-alias:1", "own:3@t:1");
    Random random = new Random(1);
    Map<String, List<String>> specs = new TreeMap<>();
    Map<String, List<String>> withPod = new HashMap<>();
    Map<String, List<String>> running = new HashMap<>();
    int stalls = 0;
    for (int step = 0; step < 3000; step++) {
      String name = "abcd".substring(step % 4, step % 4 + 1);
      int action = random.nextInt(20);
      if (action == 0) {
        registry = newOperator();
      } else if (action == 1 && specs.containsKey(name)) {
        registry.forget(resources.get(name));
        Stream.of(specs, withPod, running, resources).forEach(map -> map.remove(name));
        continue;
      }
      if (action < 6 || !specs.containsKey(name)) {
        specs.put(name, List.of("n" + random.nextInt(4), files.get(random.nextInt(files.size()))));
      }
      List<String> spec = specs.get(name);
      String database = spec.get(1).replaceAll(".*@(.).*", "$1");
      String outcome =
          ask(name, spec.get(0), spec.get(1), spec.equals(withPod.get(name)) ? database : null);

      if (spec.equals(running.remove(name))) {
        assertThat(outcome).as("step %d", step).isEqualTo("Granted");
      }
      withPod.put(name, outcome.startsWith("Duplicate") ? List.of() : spec);
      stalls += outcome.startsWith("Duplicate") ? 1 : 0;
      if (outcome.equals("Granted")) {
        assertThat(running.values())
            .as("step %d", step)
            .noneMatch(
                other -> other.get(0).equals(spec.get(0)) || other.get(1).contains("@" + database));
        running.put(name, spec);
      }
    }
    assertThat(stalls).isBetween(300, 2700);
  }
}
