package io.fdblens.ingester.pattern;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import java.util.List;
import java.util.Set;

/**
 * What English words suggest. Traffic alone cannot tell three customers with the same tables from
 * three tables with the same parts, so these break such ties. They never make a name by themselves.
 */
final class EnglishHints {
  /** What follows one of these is most likely the id of whoever owns the rest of the key. */
  private static final Set<String> OWNERS =
      words(
          "account bucket client company companies customer namespace org organisation organization"
              + " project shard site team tenant warehouse workspace");

  /** Common names of tables. Plurals need no entry, since their ending gives them away. */
  private static final Set<String> TABLES =
      words(
          "account address article asset audit balance blob cache cart catalog category channel"
              + " chunk comment config contact counter customer data device doc document edge email"
              + " entry event feed file group history idx image index inbox inventory invoice item"
              + " job journal lease ledger link lock log mail member message meta metadata metric"
              + " node note notification object order page payment permission person post price"
              + " product profile queue record report review role schema score session state stock"
              + " subscription tag task ticket token topic transaction user vertex wallet");

  /** What follows one of these may well be the name of a table. */
  private static final Set<String> GROUPS_OF_TABLES =
      words(
          "app cache collection data database db idx index indexes indices meta metadata metric"
              + " queue record schema service state stat table topic type");

  private static final Set<String> FILE_TYPES =
      words(
          "csv doc docx gif gz htm html jpeg jpg json md mp3 mp4 pdf png svg tar txt xlsx xml zip");

  private EnglishHints() {}

  /** Whether most of the suffixes are like .jpg, and so end the names of files. */
  static boolean areFileTypes(List<Token> suffixes) {
    return 2 * suffixes.stream().filter(suffix -> FILE_TYPES.contains(lastWord(suffix))).count()
        > suffixes.size();
  }

  /** Whether most of the values read like the names of tables. */
  static boolean areTables(List<Token> values) {
    return 2 * values.stream().filter(EnglishHints::isTable).count() >= values.size();
  }

  static boolean isTable(Token name) {
    String word = lastWord(name);
    return TABLES.contains(word) || (word.length() > 3 && word.matches(".*[^siu]s"));
  }

  static boolean isOwner(Token name) {
    return has(OWNERS, lastWord(name));
  }

  /** Whether what follows the name is more likely a row's id than another name. */
  static boolean precedesIds(Token name) {
    return isOwner(name)
        || (!name.isId() && name.text().latin1().matches("(.*[-_.])?by[-_.A-Z].*|.*[a-z]By[A-Z].*"))
        || (isTable(name) && !has(GROUPS_OF_TABLES, lastWord(name)));
  }

  private static boolean has(Set<String> words, String word) {
    return words.contains(word)
        || (word.endsWith("s") && words.contains(word.substring(0, word.length() - 1)));
  }

  /** Such as "item" in line_item or lineItem. Empty for an id. */
  private static String lastWord(Token name) {
    String text = name.isId() ? "" : name.text().latin1();
    return Ascii.toLowerCase(text.replaceFirst("^.*(?:[-_.]|[a-z](?=[A-Z]))", ""));
  }

  private static Set<String> words(String text) {
    return ImmutableSet.copyOf(Splitter.on(' ').split(text));
  }
}
