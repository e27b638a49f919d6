package io.fdblens.operator.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import org.jspecify.annotations.Nullable;

/** Short hashes that are the same in every run. */
public final class Digest {
  private Digest() {}

  public static String of(@Nullable Object... parts) {
    return whole(parts).substring(0, 16);
  }

  /** All 256 bits, for a secret. */
  static String whole(@Nullable Object... parts) {
    Hasher hasher = Hashing.sha256().newHasher();
    for (Object part : parts) {
      String text = String.valueOf(part);
      hasher.putInt(text.length()).putString(text, UTF_8);
    }
    return hasher.hash().toString();
  }
}
