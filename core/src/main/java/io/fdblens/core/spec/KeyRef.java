package io.fdblens.core.spec;

/** One key of a Secret or ConfigMap in the resource's namespace. */
public record KeyRef(
    @Field(
            value = "The object's name, in this resource's namespace.",
            required = true,
            pattern = NAME,
            hint = NAME_HINT)
        String name,
    @Field(value = "The key within it.", required = true, pattern = KEY, hint = KEY_HINT)
        String key) {
  static final String NAME = "^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$";
  static final String NAME_HINT =
      "must name an object in the same namespace: lower-case letters, digits, '-' and '.'";
  static final String KEY = "^[-._a-zA-Z0-9]+$";
  static final String KEY_HINT = "must be a key: letters, digits, '-', '_' and '.'";
}
