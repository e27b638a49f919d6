package io.fdblens.core.spec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.apple.foundationdb.tuple.Tuple;
import io.fdblens.core.keys.KeyText;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A part of the key space to label. A plain string in YAML stands for {@code bytes}. */
@Rule(
    kind = Rule.Kind.EXACTLY_ONE,
    fields = {"text", "bytes", "tuple", "directory"},
    message = "give exactly one of text, bytes, tuple and directory")
public record Prefix(
    @Field(
            value = "The label to show. Default: the prefix itself.",
            pattern = "^[^\\x00-\\x1f]+$",
            hint = "must be one line of text")
        @Nullable String name,
    @Field(
            value = "Literal UTF-8 text, in which a backslash is a backslash.",
            maxLength = 512,
            pattern = "[\\s\\S]",
            hint = "must not be empty")
        @Nullable String text,
    @Field(
            value = "Bytes as fdbcli writes them, such as '\\x15\\x18'. Use single quotes.",
            maxLength = 512,
            pattern = BYTES,
            hint = BYTES_HINT)
        @Nullable String bytes,
    @Field("The first elements of a tuple: strings and integers.") List<Object> tuple,
    @Field(
            value = "A path in the directory layer, such as shop/orders.",
            maxLength = 512,
            pattern = DirectoryPath.PATTERN,
            hint = DirectoryPath.HINT)
        @Nullable String directory,
    @Field(
            value =
                "Stores the ids in the keys under it as keyed hashes, and leaves out the values written to them.",
            byDefault = "false",
            defaultInCrd = false)
        boolean mask) {

  private static final String ESCAPE = "\\\\\\\\|\\\\x[0-9a-fA-F]{2}";

  /**
   * Inside double quotes YAML turns \xfe into the letter U+00FE, whose UTF-8 is two other bytes. To
   * catch that mistake, letters from U+0080 to U+00FF are accepted only in what looks like text: it
   * starts with another printable character, and has no control characters.
   */
  static final String BYTES =
      "^(?:(?:"
          + ESCAPE
          + "|[^\\\\\\x80-\\xff])+"
          + "|[^\\\\\\x00-\\x1f\\x7f-\\xff](?:"
          + ESCAPE
          + "|[^\\\\\\x00-\\x1f\\x7f-\\x9f])*)$";

  static final String BYTES_HINT =
      "must be a key as fdbcli writes it, in single quotes, with \\xNN for a byte and \\\\ for a"
          + " backslash; write literal text as {text: ...}";

  /** The display name. */
  public String label() {
    if (name != null) {
      return name;
    }
    if (directory != null) {
      return String.join("/", directoryPath());
    }
    if (!tuple.isEmpty()) {
      return tuple.stream()
          .map(
              part ->
                  part instanceof String s
                      ? '"' + KeyText.escape(s.getBytes(UTF_8)) + '"'
                      : part.toString())
          .collect(Collectors.joining(", ", "(", ")"));
    }
    return KeyText.escape(requireNonNull(key()));
  }

  /**
   * The bytes that keys start with, or null for a directory, which only the cluster can resolve.
   */
  public byte @Nullable [] key() {
    if (text != null) {
      return text.getBytes(UTF_8);
    }
    if (bytes != null) {
      return KeyText.parse(bytes);
    }
    return directory == null ? Tuple.fromList(tuple).pack() : null;
  }

  /** Empty unless this is a directory. */
  public List<String> directoryPath() {
    return DirectoryPath.names(directory);
  }
}
