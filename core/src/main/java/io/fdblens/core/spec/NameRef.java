package io.fdblens.core.spec;

/** An object in the resource's namespace. */
public record NameRef(
    @Field(
            value = "The object's name, in this resource's namespace.",
            required = true,
            pattern = KeyRef.NAME,
            hint = KeyRef.NAME_HINT)
        String name) {}
