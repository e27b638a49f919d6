package io.fdblens.core.spec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a boolean method as a rule across fields, and gives the same rule in CEL for the CRD. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Rule {
  /** Empty where CEL cannot see the value. */
  String cel() default "";

  String message();
}
