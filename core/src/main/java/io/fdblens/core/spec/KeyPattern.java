package io.fdblens.core.spec;

import io.fdblens.core.keys.KeyTemplate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kind of key that the user describes, so that it need not be learned and its ids are decoded.
 */
@Rule(
    kind = Rule.Kind.EXACTLY_ONE,
    fields = {"key", "tuple"},
    message = "give exactly one of key and tuple")
public record KeyPattern(
    @Field(
            value = "What to call these keys. Default: the template itself.",
            pattern = "^[^\\x00-\\x1f]+$",
            hint = "must be one line of text")
        @Nullable String name,
    @Field(
            value =
                "A text or binary key as fdbcli writes it, with {name} or {name:type} for each id, such as 'A{inode:u64le}I'. Use single quotes.",
            maxLength = 512,
            pattern = KeyTemplate.SYNTAX,
            hint =
                "must be a key as fdbcli writes it, in single quotes, with \\xNN for a byte and {name} or {name:type} for an id; the types are text, rest, element, uuid, u8, u16be to u64be, u16le to u64le and bytes1 to bytes99")
        @Nullable String key,
    @Field("The elements of a tuple: strings, integers, and '{name}' for an id.")
        List<Object> tuple,
    @Field(
            value =
                "The directory that the keys are in, such as shop/orders or tenants/{customer}/orders. Default: the template starts at the first byte of the key.",
            maxLength = 512,
            pattern = DirectoryPath.PATTERN,
            hint = DirectoryPath.HINT)
        @Nullable String directory) {

  /** The display name. */
  public String label() {
    if (name != null) {
      return name;
    }
    String text = key == null ? KeyTemplate.text(tuple) : key;
    return directory == null ? text : String.join("/", directoryPath()) + " " + text;
  }

  public KeyTemplate template() {
    return key == null ? KeyTemplate.ofTuple(tuple) : KeyTemplate.ofKey(key);
  }

  /** Empty unless the keys are in a directory. */
  public List<String> directoryPath() {
    return DirectoryPath.names(directory);
  }
}
