package io.windrow.engine.formats.source;

/** Orders paths folder by folder, with each run of digits compared as a number. */
public final class NaturalOrder {
    private NaturalOrder() {}

    public static int compare(String left, String right) {
        int i = 0;
        int j = 0;
        while (i < left.length() && j < right.length()) {
            int order;
            if (isDigit(left, i) && isDigit(right, j)) {
                String first = number(left, i);
                String second = number(right, j);
                order = first.length() == second.length() ? first.compareTo(second) : first.length() - second.length();
                i = endOfDigits(left, i);
                j = endOfDigits(right, j);
            } else {
                order = rank(left.charAt(i++)) - rank(right.charAt(j++));
            }
            if (order != 0) {
                return order;
            }
        }
        int rest = (left.length() - i) - (right.length() - j);
        return rest != 0 ? rest : left.compareTo(right);
    }

    private static int rank(char character) {
        return character == '/' ? -1 : character;
    }

    private static String number(String text, int start) {
        int first = start;
        int end = endOfDigits(text, start);
        while (first < end && text.charAt(first) == '0') {
            first++;
        }
        return text.substring(first, end);
    }

    private static int endOfDigits(String text, int start) {
        int end = start;
        while (end < text.length() && isDigit(text, end)) {
            end++;
        }
        return end;
    }

    private static boolean isDigit(String text, int position) {
        return text.charAt(position) >= '0' && text.charAt(position) <= '9';
    }
}
