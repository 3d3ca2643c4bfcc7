package io.windrow.engine.formats.text;

import io.windrow.engine.formats.files.Options;
import io.windrow.engine.formats.files.Survey;
import io.windrow.engine.table.Widening;
import io.windrow.engine.value.Moments;
import io.windrow.engine.value.Wording;
import java.time.LocalDateTime;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** What a column's cells, in all of an import's files, say about its type. */
final class ColumnEvidence {
    private static final int BOTH_MARKS = Numbers.POINT | Numbers.COMMA;

    private static final int TEXTS_EXAMINED = 100;

    /** Such as $5, 12 %, (7.25) and 2.5 kg. */
    private static final Pattern DRESSED_NUMBER =
            Pattern.compile("[(+-]?\\p{Sc}? ?\\p{Nd}[\\p{Nd}.,\\uff0e]{0,30}( ?[%\\p{Sc}]| \\p{L}{1,3}|[)-])?");

    private final String name;
    private final @Nullable DataType setType;
    private final Set<Moments.Order> orders;
    private int marks;
    private boolean mayBeTruth = true;
    private boolean hasValue;
    private boolean hasNullWord;
    /** The marks with which every number is whole and fits 64 bits, and those with which it fits a double. */
    private int wholeWith = BOTH_MARKS;

    private int floatingWith = BOTH_MARKS;
    private boolean hasTime;
    private boolean hasNanos;
    private @Nullable Boolean hasZone;
    private long fitting;
    private int examined;
    private int numberLike;
    private @Nullable Cell firstText;
    private @Nullable Cell twoFacedNumber;
    private @Nullable Cell twoFacedDate;

    record Cell(String text, String file, long line) {
        @Override
        public String toString() {
            return "'%s' in line %d of '%s'".formatted(Wording.brief(text), line, file);
        }
    }

    ColumnEvidence(String name, @Nullable DataType setType, CsvOptions options) {
        this.name = name;
        this.setType = setType;
        this.marks = options.mark() == null ? BOTH_MARKS : options.mark();
        this.orders = options.order() == null ? EnumSet.allOf(Moments.Order.class) : EnumSet.of(options.order());
    }

    /** A word such as NA, which is null among numbers and itself among texts. */
    void observeNullWord() {
        hasNullWord = true;
    }

    /** Takes a cell that is not blank, without the space around it. */
    void observe(String text, String file, long line) {
        if (setType != null) {
            observeSet(setType, new Cell(text, file, line));
        } else if (firstText == null) {
            Cell cell = new Cell(text, file, line);
            mayBeTruth = mayBeTruth && CellType.truth(text) != null;
            marks = marksOf(cell);
            orders.retainAll(ordersOf(cell));
            firstText = mayBeTruth || (marks & (wholeWith | floatingWith)) != 0 || !orders.isEmpty() ? null : cell;
            fitting += firstText == null ? 1 : 0;
        }
        if (firstText != null && examined < TEXTS_EXAMINED) {
            examined++;
            numberLike += resemblesValue(text) ? 1 : 0;
        }
        hasValue = true;
    }

    private static boolean resemblesValue(String text) {
        return !Numbers.isName(text)
                && (CsvLayout.isValue(text) || DRESSED_NUMBER.matcher(text).matches());
    }

    /** A cell that fits no spelling is left for the import to refuse. */
    private void observeSet(DataType type, Cell cell) {
        if (type.is(DataTypeFamily.NUMERIC)) {
            int left = marksOf(cell);
            marks = left == 0 ? marks : left;
        } else if (type.is(DataTypeFamily.DATETIME)) {
            Set<Moments.Order> left = ordersOf(cell);
            orders.retainAll(left.isEmpty() ? orders : left);
        }
    }

    private int marksOf(Cell cell) {
        int left = 0;
        Set<String> readings = new HashSet<>();
        for (int mark : List.of(Numbers.POINT, Numbers.COMMA)) {
            String plain = (marks & mark) == 0 ? null : Numbers.plain(cell.text(), mark);
            if (plain != null && (setType != null || !Numbers.isName(plain))) {
                left |= mark;
                readings.add(plain);
                wholeWith &= Numbers.whole(plain) == null ? ~mark : BOTH_MARKS;
                floatingWith &= Numbers.floating(plain) == null ? ~mark : BOTH_MARKS;
            }
        }
        twoFacedNumber = twoFacedNumber == null && readings.size() > 1 ? cell : twoFacedNumber;
        return left;
    }

    private Set<Moments.Order> ordersOf(Cell cell) {
        Set<Moments.Order> left = EnumSet.noneOf(Moments.Order.class);
        Set<LocalDateTime> readings = new HashSet<>();
        for (Moments.Order order : orders) {
            Moments.Moment moment = Moments.parse(cell.text(), order);
            if (moment != null && (setType != null || hasZone == null || hasZone == moment.hasZone())) {
                left.add(order);
                readings.add(moment.time());
                hasZone = moment.hasZone();
                hasTime |= moment.hasTime();
                hasNanos |= moment.nanos() % 1000 != 0;
            }
        }
        twoFacedDate = twoFacedDate == null && readings.size() > 1 ? cell : twoFacedDate;
        return left;
    }

    private boolean isNumber() {
        return setType == null ? hasValue && firstText == null && marks != 0 : setType.is(DataTypeFamily.NUMERIC);
    }

    /** The decimal mark that this column proves, or 0. */
    int provenMark() {
        return isNumber() && marks != BOTH_MARKS ? marks : 0;
    }

    /**
     * Settles the type.
     *
     * @param fileMarks those that all columns prove, together
     * @param isComplete whether every cell was seen
     */
    CellType decide(int fileMarks, char separator, boolean isComplete, Survey survey) {
        if (isNumber()) {
            int mark = mark(fileMarks, separator, isComplete);
            boolean isWhole = (wholeWith & mark) != 0;
            DataType guess =
                    isWhole ? DataTypes.BIGINT() : (floatingWith & mark) != 0 ? DataTypes.DOUBLE() : DataTypes.STRING();
            if (mark == Numbers.COMMA) {
                survey.detected().put("decimal", ",");
            }
            return new CellType(Objects.requireNonNullElse(setType, guess), mark, Moments.Order.YMD, setType != null);
        }
        if (setType == null ? hasValue && !orders.isEmpty() : setType.is(DataTypeFamily.DATETIME)) {
            int digits = hasNanos ? 9 : 6;
            DataType guess = Objects.equals(hasZone, true)
                    ? DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(digits)
                    : hasTime ? DataTypes.TIMESTAMP(digits) : DataTypes.DATE();
            return new CellType(
                    Objects.requireNonNullElse(setType, guess), Numbers.POINT, order(isComplete), setType != null);
        }
        if (setType != null) {
            return CellType.set(setType);
        }
        if (firstText != null && (fitting > 0 || 2 * numberLike >= examined)) {
            survey.warn(
                    "READ_AS_TEXT",
                    "Column '%s' is text because of %s, though its values look like numbers or dates. If that is wrong, mend the value, or list it in options.null_values."
                            .formatted(name, firstText));
        }
        DataType type = !hasValue ? Widening.ALWAYS_NULL : mayBeTruth ? DataTypes.BOOLEAN() : DataTypes.STRING();
        return new CellType(
                !hasValue && hasNullWord && isComplete ? DataTypes.STRING() : type,
                Numbers.POINT,
                Moments.Order.YMD,
                false);
    }

    private int mark(int fileMarks, char separator, boolean isComplete) {
        if (marks != BOTH_MARKS) {
            return marks;
        }
        if (fileMarks == Numbers.POINT || fileMarks == Numbers.COMMA) {
            return fileMarks;
        }
        // Programs that write decimal commas separate with something else. With only whole numbers, any mark will do.
        if (twoFacedNumber == null || (separator == ',' && twoFacedNumber.text().contains("."))) {
            return Numbers.POINT;
        }
        throw ambiguous(
                isComplete,
                "decimal",
                "Column '%s' has %s, whose mark may be a decimal one or may group thousands. Set options.decimal to '.' or ','."
                        .formatted(name, twoFacedNumber));
    }

    private Moments.Order order(boolean isComplete) {
        // Only day-first dates are written with dots and a long year.
        boolean isDotted = twoFacedDate != null
                && orders.contains(Moments.Order.DMY)
                && twoFacedDate.text().matches("\\d+\\.\\d+\\.\\d{4}.*");
        if (orders.size() > 1 && twoFacedDate != null && !isDotted) {
            throw ambiguous(
                    isComplete,
                    "date_order",
                    "Column '%s' has %s, and no date in it shows which number is the day. Set options.date_order to %s."
                            .formatted(
                                    name,
                                    twoFacedDate,
                                    orders.stream()
                                            .map(order -> order.name().toLowerCase(Locale.ROOT))
                                            .collect(Collectors.joining(" or "))));
        }
        return orders.iterator().next();
    }

    private static RuntimeException ambiguous(boolean isComplete, String option, String detail) {
        return isComplete ? Options.needed(option, detail) : new Survey.WrongGuess();
    }
}
