package io.fdblens.engine;

import com.sun.jna.NativeLibrary;
import java.util.Arrays;

/** The child process: loads the library in the first argument and runs the rest as its own. */
final class EngineMain {
  private EngineMain() {}

  public static void main(String[] args) {
    NativeLibrary library = NativeLibrary.getInstance(args[0]);
    // The JVM needs SIGSEGV for itself.
    library.getFunction("chdb_set_signal_handlers_enabled").invokeVoid(new Object[] {0});
    String[] argv = Arrays.copyOfRange(args, 1, args.length);
    library.getFunction("chdb_query_cmdline").invokePointer(new Object[] {argv.length, argv});
  }
}
