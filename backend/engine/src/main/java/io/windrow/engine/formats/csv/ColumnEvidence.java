package io.windrow.engine.formats.csv;

import io.windrow.engine.formats.files.Survey;
import io.windrow.engine.formats.text.Cell;
import io.windrow.engine.formats.text.CellType;
import io.windrow.engine.formats.text.Fractions;
import io.windrow.engine.formats.text.Numbers;
import io.windrow.engine.table.convert.Widening;
import io.windrow.engine.value.Moments;
import java.time.LocalDateTime;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Collects what one column's cells, in all of an import's files, show about its type. */
final class ColumnEvidence {
    private static final int TEXTS_EXAMINED = 100;

    /** Such as (7.25), 2.5 kg, or $5 beside another currency. */
    private static final Pattern DRESSED_NUMBER =
            Pattern.compile("[(+-]?\\p{Sc}? ?\\p{Nd}[\\p{Nd}.,\\uff0e]{0,30}( ?[%\\p{Sc}]| \\p{L}{1,3}|[)-])?");

    private final String name;
    private final boolean mayWiden;
    private final NumberEvidence numbers;
    private final Set<Moments.Order> orders;
    private @Nullable DataType setType;
    private boolean mayBeTruth = true;
    private boolean hasValue;
    private boolean hasNullWord;
    private boolean hasDash;
    private boolean hasTime;
    private boolean hasNanos;
    private @Nullable Boolean hasZone;
    private long fitting;
    private int examined;
    private int numberLike;
    private @Nullable Cell firstText;
    private @Nullable Cell twoFacedDate;

    ColumnEvidence(String name, Survey survey, CsvOptions options) {
        this.name = name;
        this.setType = survey.types().get(name);
        this.mayWiden = survey.mayWiden(name);
        this.numbers = new NumberEvidence(name, setType, mayWiden, options);
        this.orders = options.order() == null ? EnumSet.allOf(Moments.Order.class) : EnumSet.of(options.order());
    }

    /** Takes a word such as NA, which is null in a column of numbers or dates, and stays in a column of text. */
    void observeNullWord(String word) {
        hasNullWord = true;
        hasDash |= UnitsRow.isDash(word);
    }

    /** Takes a cell that is not blank, without the space around it. */
    void observe(String text, String file, long line) {
        Cell cell = new Cell(text, file, line);
        if (setType != null) {
            observeSet(setType, cell);
        } else {
            numbers.observe(cell);
        }
        if (setType == null && firstText == null) {
            mayBeTruth = mayBeTruth && CellType.truth(text) != null;
            orders.retainAll(ordersOf(cell));
            firstText = mayBeTruth || numbers.fitsAType() || !orders.isEmpty() ? null : cell;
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

    /**
     * Takes a cell of a column whose type is set. One that does not fit is ignored here, and refused when its row is
     * read.
     */
    private void observeSet(DataType type, Cell cell) {
        if (type.is(DataTypeFamily.NUMERIC)) {
            numbers.observe(cell);
        } else if (type.is(DataTypeFamily.DATETIME)) {
            Set<Moments.Order> left = ordersOf(cell);
            orders.retainAll(left.isEmpty() ? orders : left);
        } else if (mayWiden && type.is(DataTypeFamily.CONSTRUCTED)) {
            JsonNode json = CellType.json(cell.text());
            setType = json == null ? type : Fractions.widened(type, json);
        }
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
        return setType == null ? hasValue && numbers.fitsAType() : setType.is(DataTypeFamily.NUMERIC);
    }

    private boolean isTime() {
        return setType == null ? hasValue && !orders.isEmpty() : setType.is(DataTypeFamily.DATETIME);
    }

    boolean holdsNumbersOrDates() {
        return isNumber() || isTime();
    }

    /** Whether a dash stands for a missing value somewhere in it. */
    boolean hasDash() {
        return hasDash;
    }

    /** The decimal mark that this column proves, or 0. */
    int provenMark() {
        return isNumber() ? numbers.provenMark() : 0;
    }

    /** Settles the type. */
    CellType decide(NumberEvidence.Context context) {
        if (isNumber()) {
            return numbers.decide(context);
        }
        if (isTime()) {
            int digits = hasNanos ? 9 : 6;
            DataType guess = Objects.equals(hasZone, true)
                    ? DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(digits)
                    : hasTime ? DataTypes.TIMESTAMP(digits) : DataTypes.DATE();
            return CellType.of(Objects.requireNonNullElse(setType, guess), order(context), setType != null);
        }
        if (setType != null) {
            return CellType.set(setType);
        }
        numbers.refuseRounding(context);
        if (firstText != null && (fitting > 0 || 2 * numberLike >= examined)) {
            context.survey()
                    .warn(
                            "READ_AS_TEXT",
                            "Column '%s' is text because of %s, though its values look like numbers or dates. If that is wrong, mend the value, or list it in options.null_values."
                                    .formatted(name, firstText));
        }
        DataType type = !hasValue ? Widening.ALWAYS_NULL : mayBeTruth ? DataTypes.BOOLEAN() : DataTypes.STRING();
        return CellType.of(
                !hasValue && hasNullWord && context.isComplete() ? DataTypes.STRING() : type, Moments.Order.YMD, false);
    }

    private Moments.Order order(NumberEvidence.Context context) {
        // Only day-first dates are written with dots and a long year.
        boolean isDotted = twoFacedDate != null
                && orders.contains(Moments.Order.DMY)
                && twoFacedDate.text().matches("\\d+\\.\\d+\\.\\d{4}.*");
        if (orders.size() > 1 && twoFacedDate != null && !isDotted) {
            throw context.ambiguous(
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
}
