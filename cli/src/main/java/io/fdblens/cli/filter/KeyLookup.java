package io.fdblens.cli.filter;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Bytes;
import io.fdblens.core.keys.KeyText;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the bytes of a key that was typed, or pasted from a report. */
final class KeyLookup {
  /** The lookup travels in a URL, and so many bytes tell any two readings apart. */
  private static final int COMPARED_BYTES = 300;

  private static final int MOST_READINGS = 150;

  /**
   * @param escaped the bytes in fdbcli's notation
   * @param tenant the only tenant in which the text means these bytes, or empty for any
   * @param seen whether a key in the window starts with them
   */
  record Reading(String escaped, String tenant, boolean seen) {}

  private record Candidate(String hex, String tenant) {
    Candidate(byte[] key, String tenant) {
      this(HexFormat.of().formatHex(key), tenant);
    }

    String comparedHex() {
      return hex.substring(0, Math.min(hex.length(), 2 * COMPARED_BYTES));
    }
  }

  private KeyLookup() {}

  /**
   * The likeliest reading that some key in the window starts with, or else the likeliest of all.
   *
   * @param tenants where to look, or empty for everywhere
   */
  static Optional<Reading> find(FilterValues values, String text, List<String> tenants) {
    List<Candidate> candidates = candidates(values, PrintedKey.firstKeys(text), tenants);
    if (candidates.isEmpty()) {
      return Optional.empty();
    }
    int place =
        values
            .ask(
                "first_seen_key",
                Map.of(
                    "keys", candidates.stream().map(Candidate::comparedHex).toList(),
                    "owners", candidates.stream().map(Candidate::tenant).toList(),
                    "tenants", tenants))
            .get(0)
            .get("place")
            .asInt();
    Candidate chosen = candidates.get(Math.max(place - 1, 0));
    String escaped = KeyText.escape(HexFormat.of().parseHex(chosen.hex()));
    return Optional.of(new Reading(escaped, chosen.tenant(), place > 0));
  }

  private static List<Candidate> candidates(
      FilterValues values, List<String> texts, List<String> tenants) {
    List<Candidate> candidates = new ArrayList<>();
    for (JsonNode stem : values.ask("key_stems", Map.of("typed", texts, "tenants", tenants))) {
      String printed = stem.get("printed").asText();
      byte[] start = HexFormat.of().parseHex(stem.get("key_hex").asText());
      for (String text : texts) {
        if ((text + " ").startsWith(printed + " ")) {
          String rest = text.substring(Math.min(printed.length() + 1, text.length()));
          for (byte[] end : PrintedKey.readings(rest)) {
            candidates.add(new Candidate(Bytes.concat(start, end), stem.get("tenant").asText()));
          }
        }
      }
    }
    for (String text : texts) {
      PrintedKey.readings(text).forEach(key -> candidates.add(new Candidate(key, "")));
    }
    return candidates.stream().filter(one -> !one.hex().isEmpty()).limit(MOST_READINGS).toList();
  }
}
