package io.windrow.engine.filter;

import java.math.BigDecimal;
import java.util.Arrays;

/** The comparison operators of a filter. */
public enum Operator {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">=");

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    String symbol() {
        return symbol;
    }

    /** The operator that says the same with its operands swapped. */
    Operator mirrored() {
        return switch (this) {
            case LESS -> GREATER;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER -> LESS;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
            case EQUAL, NOT_EQUAL -> this;
        };
    }

    boolean holds(Object left, Object right) {
        if (isNaN(left) || isNaN(right)) {
            return this == NOT_EQUAL;
        }
        int order = order(left, right);
        return switch (this) {
            case EQUAL -> order == 0;
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
        };
    }

    @SuppressWarnings("unchecked") // The parser lets only values of one family meet.
    static int order(Object left, Object right) {
        if (left instanceof Number a && right instanceof Number b) {
            if (a instanceof Long && b instanceof Long) {
                return Long.compare(a.longValue(), b.longValue());
            }
            if (a instanceof Double || b instanceof Double) {
                return Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0);
            }
            return exact(a).compareTo(exact(b));
        }
        if (left instanceof byte[] a && right instanceof byte[] b) {
            return Arrays.compareUnsigned(a, b);
        }
        return ((Comparable<Object>) left).compareTo(right);
    }

    private static BigDecimal exact(Number number) {
        return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
    }

    private static boolean isNaN(Object value) {
        return value instanceof Double number && number.isNaN();
    }
}
