package io.windrow.engine.formats.text;

import io.windrow.engine.value.Wording;

/** A value as the file spells it, with its place, for use in a message. */
public record Cell(String text, String file, long line) {
    /** Removes the space around a cell, including the no-break spaces that spreadsheets pad with. */
    public static String strip(String cell) {
        int start = 0;
        int end = cell.length();
        while (start < end && isSpace(cell.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(cell.charAt(end - 1))) {
            end--;
        }
        return cell.substring(start, end);
    }

    private static boolean isSpace(char letter) {
        return letter <= ' ' || letter == '\u00a0';
    }

    @Override
    public String toString() {
        return "'%s' in line %d of '%s'".formatted(Wording.brief(text), line, file);
    }
}
