package io.fdblens.ingester.pattern;

import static io.fdblens.ingester.pattern.Token.NO_LEAD;

import io.fdblens.core.keys.Tuples;
import io.fdblens.ingester.pattern.Token.Form;
import io.fdblens.ingester.pattern.Token.Kind;
import io.fdblens.ingester.source.Bytes;
import java.util.Arrays;

/**
 * Cuts a key into parts by its bytes alone: words between separators, elements of a tuple, and
 * otherwise binary to the end. It allocates nothing, so its fields describe only the part just
 * read. Offsets are into the key's array.
 */
final class KeyReader {
  /** What a part looks like before any traffic is known. */
  enum Look {
    /** Such as "users". It is a name, unless traffic shows too many of its kind. */
    WORD,
    /** Such as 17 or user_17. It is an id, unless traffic shows that it is a name. */
    NUMBER,
    /** Such as a UUID or an e-mail address. It is an id whatever the traffic. */
    ID
  }

  static final int MAX_NAME = 63;

  private static final int SHORTEST_HEX_ID = 8;
  private static final int UUID_LENGTH = 36;
  private static final int SHORTEST_STEM = 3;
  private static final int UNLIKELY_BY_CHANCE = 4;
  private static final int MAX_DIGITS_IN_NAME = 4;

  private static final int TEXT = 1;
  private static final int SEPARATOR = 2;
  private static final int DIGIT = 4;
  private static final int HEX = 8;
  private static final int LETTER = 16;
  private static final int TUPLE_CODE = 32;
  private static final int AT_SIGN = 64;
  private static final int JOINER = 128;
  private static final short[] CLASSES = new short[256];

  static {
    Arrays.fill(CLASSES, 32, 127, (short) TEXT);
    "/:|#,;= ".chars().forEach(c -> CLASSES[c] |= SEPARATOR);
    "0123456789".chars().forEach(c -> CLASSES[c] |= DIGIT | HEX);
    "abcdefABCDEF-".chars().forEach(c -> CLASSES[c] |= HEX);
    " !&'03".chars().forEach(c -> CLASSES[c] |= TUPLE_CODE);
    "._-".chars().forEach(c -> CLASSES[c] |= JOINER);
    CLASSES['@'] |= AT_SIGN;
    for (int c = 'a'; c <= 'z'; c++) {
      CLASSES[c] |= LETTER;
      CLASSES[c - 'a' + 'A'] |= LETTER;
    }
  }

  byte[] key = {};
  int end;

  /** Up to here the bytes are a directory's path, with a zero after each name. */
  int pathEnd;

  private boolean bound;
  private boolean restIsTuple;

  Kind kind = Kind.BINARY;
  Look look = Look.ID;
  int lead;
  int from;
  int to;

  /** Where the stem ends, such as user_ in user_17. Equal to {@link #from} if there is none. */
  int stemEnd;

  int next;

  /**
   * Starts on a key.
   *
   * @param isBound whether the key bounds a range, so that a last zero byte only means "after"
   */
  void start(byte[] array, int endOfPath, int endOfKey, boolean isBound) {
    key = array;
    pathEnd = endOfPath;
    end = endOfKey;
    bound = isBound;
    restIsTuple = false;
  }

  boolean endsAt(int at) {
    return at >= end || (bound && at == end - 1 && (key[at] == 0 || key[at] == (byte) 0xff));
  }

  void read(int at, boolean afterElement) {
    lead = NO_LEAD;
    if (at < pathEnd) {
      int stop = at;
      while (key[stop] != 0) {
        stop++;
      }
      text(Kind.DIRECTORY, at, stop, stop + 1);
    } else if (!element(at, afterElement) && !word(at)) {
      binary(at);
    }
  }

  /** The part as a name. */
  Token name() {
    return new Token(kind, Form.NAME, lead, new Bytes(key, from, to - from));
  }

  /** The token that the part gets at first sight: a name for "users", and user_? for user_17. */
  Token token() {
    return look == Look.WORD
        ? name()
        : new Token(kind, stemForm(), lead, new Bytes(key, from, stemEnd - from));
  }

  /** A number for the sort of value that the part is, such as an integer, a UUID or digits. */
  int type() {
    int type = 0;
    if (kind == Kind.ELEMENT) {
      type = Tuples.isInteger(key[from]) ? 0 : key[from];
    } else if (kind != Kind.BINARY) {
      int at = from;
      while (at < to && isDigit(key[at] & 0xff)) {
        at++;
      }
      type = at == to && to > from ? 1 : 0;
    }
    return type << 16 | Token.code(kind, Form.ID, lead);
  }

  /**
   * Where a word after an id starts, as _status does in order_17_status, or else where the id ends.
   */
  int suffixStart(int idFrom, int idTo) {
    for (int mark = idFrom + 1; mark < idTo; mark++) {
      if (is(key[mark] & 0xff, JOINER)) {
        int stop = mark + 1;
        int all = HEX;
        for (; stop < idTo && is(key[stop] & 0xff, LETTER); stop++) {
          all &= CLASSES[key[stop] & 0xff];
        }
        boolean whole = stop == idTo || is(key[stop] & 0xff, JOINER);
        if (whole && stop - mark > SHORTEST_STEM && all == 0) {
          return mark;
        }
      }
    }
    return idTo;
  }

  Form stemForm() {
    return stemEnd == from || kind == Kind.BINARY ? Form.ID : Form.NUMBERED;
  }

  private boolean element(int at, boolean afterElement) {
    int code = key[at] & 0xff;
    boolean printable = is(code, TEXT);
    if (printable ? !is(code, TUPLE_CODE) : code > 32 || (code == Tuples.NULL && !afterElement)) {
      return false;
    }
    int stop = Tuples.elementEnd(key, at, end);
    if (stop < 0 || startsWord(code, at) || (printable && !afterElement && textEnd(at) == end)) {
      return false;
    }
    if (code == Tuples.STRING || code == Tuples.BYTES) {
      boolean isText =
          text(code == Tuples.STRING ? Kind.STRING : Kind.BYTES, at + 1, stop - 1, stop);
      return afterElement || startsTuple(isText, stop);
    }
    boolean integer = Tuples.isInteger(code);
    if (!(integer && afterElement) && !tupleFrom(at)) {
      return false;
    }
    kind = Kind.ELEMENT;
    from = at;
    stemEnd = at;
    to = stop;
    next = stop;
    if (code == Tuples.NULL || code == Tuples.FALSE || code == Tuples.TRUE) {
      look = Look.WORD;
    } else {
      look = integer && stop - at <= 3 ? Look.NUMBER : Look.ID;
    }
    return true;
  }

  /**
   * Whether the string just read starts a tuple. The tag \x01 and a fixed-width number look like a
   * byte string too, which ends at the number's first zero byte. Its second gives it away, since
   * few tuples have a null there. Only text after \x02, such as ("edges"), is trusted before zeros.
   */
  private boolean startsTuple(boolean isText, int stop) {
    boolean isName = isText && to - from > 1;
    boolean zeroFollows = !endsAt(stop) && key[stop] == 0;
    if (zeroFollows) {
      return isName && kind == Kind.STRING;
    }
    return isName || tupleFrom(stop);
  }

  /** The codes of floating-point numbers are a space and a "!", which can also start text. */
  private boolean startsWord(int code, int at) {
    return (code == ' ' || code == '!') && skipLetters(at + 1) > at + SHORTEST_STEM;
  }

  private int skipLetters(int start) {
    int at = start;
    while (at < end && is(key[at] & 0xff, LETTER)) {
      at++;
    }
    return at;
  }

  /**
   * Whether the rest of the key is a tuple. Three zeros in a row could be nulls, but are more
   * likely part of a fixed-width number.
   */
  boolean tupleFrom(int start) {
    int at = start;
    int nulls = 0;
    while (!restIsTuple && !endsAt(at)) {
      boolean empty = key[at] != 0 && at + 1 < end && key[at + 1] == 0;
      nulls = key[at] == 0 ? nulls + 1 : empty ? 1 : 0;
      at = Tuples.elementEnd(key, at, end);
      if (at < 0 || nulls == 3) {
        return false;
      }
    }
    restIsTuple = true;
    return true;
  }

  private boolean word(int at) {
    int first = key[at] & 0xff;
    boolean separated = is(first, SEPARATOR) || (first < 32 && controlSeparatedFrom(at));
    int start = separated ? at + 1 : at;
    int stop = start;
    int all = TEXT | HEX | DIGIT;
    int any = 0;
    while (stop < end) {
      int classes = CLASSES[key[stop] & 0xff];
      int length = (classes & (TEXT | SEPARATOR)) == TEXT ? 1 : classes == 0 ? utf8Length(stop) : 0;
      if (length == 0) {
        break;
      }
      all &= classes;
      any |= classes;
      stop += length;
    }
    if (stop == at
        || !(endsAt(stop)
            || is(key[stop] & 0xff, SEPARATOR)
            || (key[stop] != 0 && tupleFrom(stop))
            || controlSeparatedFrom(stop))) {
      return false;
    }
    lead = separated ? first : NO_LEAD;
    text(Kind.WORD, start, stop, stop, all, any);
    return true;
  }

  /**
   * Whether control bytes separate words from here, as in users\x00alice\x00name. They must do so
   * up to the end of the key, unless a word between two zeros is too long to be chance.
   */
  private boolean controlSeparatedFrom(int start) {
    int at = start;
    while (!endsAt(at)) {
      int stop = (key[at] & 0xff) < 32 ? textEnd(at + 1) : at;
      if (stop < at + 3) {
        return at == end - 1 && key[at] == 0;
      }
      if (stop - at > UNLIKELY_BY_CHANCE && stop < end && key[stop] == 0 && key[at] == 0) {
        return true;
      }
      at = stop;
    }
    return true;
  }

  void binary(int at) {
    boolean separated = is(key[at] & 0xff, SEPARATOR);
    kind = Kind.BINARY;
    look = Look.ID;
    lead = separated ? key[at] : NO_LEAD;
    from = separated ? at + 1 : at;
    to = end;
    next = end;
    int stop = skipLetters(from);
    stemEnd = stop - from >= SHORTEST_STEM && stop - from <= MAX_NAME ? stop : from;
  }

  /** Returns whether the bytes are text. */
  private boolean text(Kind ofText, int start, int stop, int after) {
    int all = TEXT | HEX | DIGIT;
    int any = 0;
    for (int i = start; i < stop; i++) {
      int classes = CLASSES[key[i] & 0xff];
      all &= classes;
      any |= classes;
    }
    return text(ofText, start, stop, after, all, any);
  }

  /** The last two are the classes that all of the bytes have, and that any of them has. */
  private boolean text(Kind ofText, int start, int stop, int after, int all, int any) {
    kind = ofText;
    from = start;
    to = stop;
    next = after;
    stemEnd = start;
    boolean isText = (all & TEXT) != 0 || textEnd(start) >= stop;
    if (!isText || (any & AT_SIGN) != 0) {
      look = Look.ID;
    } else if ((any & DIGIT) == 0) {
      look = stop - start > MAX_NAME ? Look.ID : Look.WORD;
    } else if ((all & HEX) != 0 && stop - start >= SHORTEST_HEX_ID) {
      look = Look.ID;
    } else if ((all & DIGIT) != 0) {
      look = stop - start <= MAX_DIGITS_IN_NAME ? Look.NUMBER : Look.ID;
    } else {
      numbered();
    }
    return isText;
  }

  private void numbered() {
    int first = from;
    while (!is(key[first] & 0xff, DIGIT)) {
      first++;
    }
    int digits = 0;
    for (int i = first; i < to; i++) {
      digits += is(key[i] & 0xff, DIGIT) ? 1 : 0;
    }
    look = digits <= MAX_DIGITS_IN_NAME && to - from <= MAX_NAME ? Look.NUMBER : Look.ID;
    int stem = idStart(first);
    stemEnd = stem - from <= MAX_NAME ? stem : from;
  }

  /**
   * Where the id starts, given its first digit: at the digit in user17, and at the letters before
   * it in a hex id or a random token such as cus_ab3x.
   */
  private int idStart(int digit) {
    int letters = digit;
    while (letters > from && is(key[letters - 1] & 0xff, LETTER)) {
      letters--;
    }
    // The first group of a UUID may have no digit.
    int group = letters - SHORTEST_HEX_ID - 1;
    if (group >= from && key[letters - 1] == '-' && skip(group, HEX) - group >= UUID_LENGTH) {
      return group;
    }
    int number = skip(digit, DIGIT);
    boolean hex = skip(letters, HEX) - letters >= SHORTEST_HEX_ID;
    return hex || (number < to && number - digit < SHORTEST_HEX_ID) ? letters : digit;
  }

  /** Where the bytes of a class end, within the part. */
  private int skip(int start, int wanted) {
    int at = start;
    while (at < to && is(key[at] & 0xff, wanted)) {
      at++;
    }
    return at;
  }

  /** The id that would match this name if it were not a name: user_? for user_17. */
  Token idOf(Token name) {
    if (name.kind() == Kind.ELEMENT) {
      return name.bare(Form.ID);
    }
    int stop = name.text().offset() + name.text().length();
    start(name.text().array(), 0, stop, false);
    lead = name.lead();
    text(name.kind(), name.text().offset(), stop, stop);
    return look == Look.WORD ? name.bare(Form.ID) : token();
  }

  /** Where printable ASCII and UTF-8 end. */
  int textEnd(int start) {
    int at = start;
    while (at < end) {
      int length = is(key[at] & 0xff, TEXT) ? 1 : utf8Length(at);
      if (length == 0) {
        break;
      }
      at += length;
    }
    return at;
  }

  /** The length of the UTF-8 character of two to four bytes that starts here, or 0 if none does. */
  private int utf8Length(int at) {
    int first = key[at] & 0xff;
    int length = first < 0xc2 || first > 0xf4 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    for (int i = 1; i < length; i++) {
      if (at + i >= end || (key[at + i] & 0xc0) != 0x80) {
        return 0;
      }
    }
    return length;
  }

  static boolean isHex(Bytes text) {
    for (int i = 0; i < text.length(); i++) {
      if (!is(text.at(i), HEX)) {
        return false;
      }
    }
    return true;
  }

  static boolean isPrintable(int b) {
    return is(b, TEXT);
  }

  /** A letter or a mark, such as someone would choose for a tag. */
  static boolean isMnemonic(int b) {
    return isPrintable(b) && !isDigit(b);
  }

  static boolean isSeparator(int lead) {
    return lead != NO_LEAD && is(lead, SEPARATOR);
  }

  static boolean isLetter(int b) {
    return is(b, LETTER);
  }

  static boolean isDigit(int b) {
    return is(b, DIGIT);
  }

  private static boolean is(int b, int wanted) {
    return (CLASSES[b] & wanted) != 0;
  }
}
