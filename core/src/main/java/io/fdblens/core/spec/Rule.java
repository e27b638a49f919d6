package io.fdblens.core.spec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A rule across the fields of a record. {@link Binder} checks it in Java, and the CRD gets it in
 * CEL, the API server's expression language.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Repeatable(Rule.Several.class)
public @interface Rule {
  Kind kind();

  /** Names as in YAML. A dot leads into a nested record. */
  String[] fields();

  String message();

  /** What is asked of the fields. A field is given unless it is missing or an empty list. */
  enum Kind {
    EXACTLY_ONE,
    AT_MOST_ONE,
    AT_LEAST_ONE,
    FIRST_NEEDS_SECOND,
    EQUAL_IF_BOTH_GIVEN;

    /** Takes the fields' values, with null for each that is not given. */
    boolean holds(List<@Nullable Object> values) {
      long given = values.stream().filter(Objects::nonNull).count();
      return switch (this) {
        case EXACTLY_ONE -> given == 1;
        case AT_MOST_ONE -> given <= 1;
        case AT_LEAST_ONE -> given >= 1;
        case FIRST_NEEDS_SECOND -> values.get(0) == null || values.get(1) != null;
        case EQUAL_IF_BOTH_GIVEN -> given < 2 || Objects.equals(values.get(0), values.get(1));
      };
    }

    /** The same test in CEL, from each field's expressions for "is given" and for its value. */
    public String cel(List<String> given, List<String> values) {
      return switch (this) {
        case EXACTLY_ONE -> given + ".exists_one(given, given)";
        case AT_MOST_ONE -> "size(" + given + ".filter(given, given)) <= 1";
        case AT_LEAST_ONE -> String.join(" || ", given);
        case FIRST_NEEDS_SECOND -> "!(%s) || %s".formatted(given.get(0), given.get(1));
        case EQUAL_IF_BOTH_GIVEN ->
            "!(%s) || %s".formatted(String.join(" && ", given), String.join(" == ", values));
      };
    }
  }

  /** Java needs this to repeat the annotation. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface Several {
    Rule[] value();
  }
}
