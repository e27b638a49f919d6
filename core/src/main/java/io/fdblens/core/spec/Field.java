package io.fdblens.core.spec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes a field of the resource. The CRD and {@link Binder} both come from these, so the API
 * server and the offline check cannot disagree about them. On a list, the pattern and maxLength
 * apply to each item.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Field {
  /** What {@code kubectl explain} prints. */
  String value();

  /** The name in YAML, where it is not the component's. */
  String name() default "";

  /** The default, as YAML. Lists and maps without one are empty. */
  String byDefault() default "";

  /** Whether the API server writes the default into a resource that leaves the field out. */
  boolean defaultInCrd() default true;

  boolean required() default false;

  /** Bounds of a number or a {@link Size}; give both or neither. */
  String min() default "";

  String max() default "";

  int maxLength() default 253;

  int maxItems() default 64;

  /** A regular expression. It must mean the same to Java and to RE2, which the API server uses. */
  String pattern() default "";

  /** The message for a value that breaks the pattern or the bounds, or is not in the enum. */
  String hint() default "";
}
