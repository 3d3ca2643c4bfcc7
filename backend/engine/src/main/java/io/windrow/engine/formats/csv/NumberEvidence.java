package io.windrow.engine.formats.csv;

import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.WrongGuess;
import io.windrow.engine.formats.files.Survey;
import io.windrow.engine.formats.text.Cell;
import io.windrow.engine.formats.text.CellType;
import io.windrow.engine.formats.text.Fractions;
import io.windrow.engine.formats.text.LongIntegers;
import io.windrow.engine.formats.text.Numbers;
import io.windrow.engine.table.convert.IntegersAsDoubles;
import io.windrow.engine.value.Moments;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Collects what a column's cells show about its numbers: the decimal mark, a percent or currency sign, and the type.
 */
final class NumberEvidence {
    private static final int BOTH_MARKS = Numbers.POINT | Numbers.COMMA;

    private final String name;
    private final @Nullable DataType setType;
    private final boolean mayWiden;
    private final LongIntegers longIntegers = new LongIntegers();
    /** The decimal marks with which every cell is a number. */
    private int marks;
    /**
     * The decimal marks with which every number is whole and fits 64 bits. The next field has those with which all fit
     * a double.
     */
    private int wholeWith = BOTH_MARKS;

    private int floatingWith = BOTH_MARKS;
    /** The marks with which some number has a fraction. Only noted where the type may widen. */
    private int fractionWith;

    private @Nullable Character sign;
    private @Nullable Cell twoFaced;

    /**
     * What is known beyond one column.
     *
     * @param provenMarks the decimal marks that any column proves
     * @param suggestsPoint whether the files have commas between their cells, or only one column
     * @param isComplete whether every cell was seen
     */
    record Context(int provenMarks, boolean suggestsPoint, boolean isComplete, Survey survey) {
        /**
         * The error for a value that can be read in two ways. If only the start was seen, the rest may settle it, so
         * all is read first.
         */
        RuntimeException ambiguous(String option, String detail) {
            return isComplete ? Options.needed(option, detail) : new WrongGuess();
        }
    }

    NumberEvidence(String name, @Nullable DataType setType, boolean mayWiden, CsvOptions options) {
        this.name = name;
        this.setType = setType;
        this.mayWiden = mayWiden && setType != null && IntegersAsDoubles.isInteger(setType);
        this.marks = options.mark() == null ? BOTH_MARKS : options.mark();
    }

    /**
     * Takes a cell. If the column's type is set, a cell that is no number is ignored here, and refused when its row is
     * read.
     */
    void observe(Cell cell) {
        int left = marks == 0 ? 0 : marksOf(cell);
        marks = left == 0 && setType != null ? marks : left;
    }

    private int marksOf(Cell cell) {
        String bare = Numbers.withoutSign(cell.text());
        int left = 0;
        Set<String> readings = new HashSet<>();
        for (int mark : List.of(Numbers.POINT, Numbers.COMMA)) {
            String plain = (marks & mark) == 0 ? null : Numbers.plain(bare, mark);
            if (plain != null && (setType != null || !Numbers.isName(plain)) && hasTheSign(cell, plain)) {
                left |= mark;
                readings.add(plain);
                note(cell, plain, mark);
            }
        }
        twoFaced = twoFaced == null && readings.size() > 1 ? cell : twoFaced;
        return left;
    }

    /**
     * Whether the cell has the column's percent or currency sign. The first finite number sets that sign, and NaN
     * needs none.
     */
    private boolean hasTheSign(Cell cell, String plain) {
        if (!Numbers.isFinite(plain)) {
            return true;
        }
        char own = Numbers.signOf(cell.text());
        if (sign == null) {
            sign = own;
        }
        return sign == own;
    }

    private void note(Cell cell, String plain, int mark) {
        boolean fitsDouble = Numbers.floating(plain) != null;
        wholeWith &= Numbers.whole(plain) == null ? ~mark : BOTH_MARKS;
        floatingWith &= fitsDouble ? BOTH_MARKS : ~mark;
        fractionWith |= mayWiden && Fractions.isFraction(plain) ? mark : 0;
        if (!Numbers.isWhole(plain)) {
            longIntegers.observeDecimalIn(cell.file());
        } else if (!fitsDouble) {
            longIntegers.observe(cell);
        }
    }

    /** Whether one type of number holds every cell so far. */
    boolean fitsAType() {
        return (marks & (wholeWith | floatingWith)) != 0;
    }

    /** The decimal mark that the cells prove, or 0. */
    int provenMark() {
        return marks == BOTH_MARKS ? 0 : marks;
    }

    /** Refuses a column of numbers if one file has decimals and another has an integer that a double would round. */
    void refuseRounding(Context context) {
        if (marks != 0) {
            longIntegers.refuseAcrossFiles(name, context.isComplete());
        }
    }

    CellType decide(Context context) {
        int mark = mark(context);
        DataType type = type(mark);
        if (type == null) {
            refuseRounding(context);
            context.survey()
                    .warn(
                            "READ_AS_TEXT",
                            "Column '%s' is text, because no type holds all its numbers without rounding."
                                    .formatted(name));
            return CellType.of(DataTypes.STRING(), Moments.Order.YMD, false);
        }
        if (mark == Numbers.COMMA) {
            context.survey().detected().put("decimal", ",");
        }
        if (sign() != Numbers.NO_SIGN) {
            context.survey()
                    .warn(
                            "UNITS_LEFT_OUT",
                            "Column '%s' holds its numbers as written, without their sign %s. To keep the text, give it the type STRING in options.types."
                                    .formatted(name, sign));
        }
        return new CellType(type, mark, sign(), Moments.Order.YMD, setType != null);
    }

    private char sign() {
        return sign == null ? Numbers.NO_SIGN : sign;
    }

    private @Nullable DataType type(int mark) {
        if (setType != null) {
            return (fractionWith & mark) != 0 ? DataTypes.DOUBLE() : setType;
        }
        return (wholeWith & mark) != 0 ? DataTypes.BIGINT() : (floatingWith & mark) != 0 ? DataTypes.DOUBLE() : null;
    }

    private int mark(Context context) {
        if (marks != BOTH_MARKS) {
            return marks;
        }
        if (context.provenMarks() == Numbers.POINT || context.provenMarks() == Numbers.COMMA) {
            return context.provenMarks();
        }
        // With only whole numbers, any mark will do.
        if (twoFaced == null) {
            return Numbers.POINT;
        }
        // Programs that write decimal commas separate with something else, and $1,200 is no price with three decimals.
        boolean isLikelyPoint =
                context.suggestsPoint() && (twoFaced.text().contains(".") || sign() == '$' || sign() == '\u00a3');
        if (!isLikelyPoint || !context.isComplete()) {
            throw context.ambiguous(
                    "decimal",
                    "Column '%s' has %s, whose mark may be a decimal one or may group thousands. Set options.decimal to '.' or ','."
                            .formatted(name, twoFaced));
        }
        context.survey().detected().putIfAbsent("decimal", ".");
        context.survey()
                .warn(
                        "DECIMAL_GUESSED",
                        "Column '%s' has %s, and no value shows whether that mark groups thousands. The decimal mark is taken to be a point. If it is a comma, set options.decimal to ','."
                                .formatted(name, twoFaced));
        return Numbers.POINT;
    }
}
