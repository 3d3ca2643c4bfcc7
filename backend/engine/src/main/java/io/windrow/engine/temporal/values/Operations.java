package io.windrow.engine.temporal.values;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Scalars;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.temporal.written.TemporalValue;
import io.windrow.engine.value.EpochUnit;
import io.windrow.engine.value.KeyCodec;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;

/** Checks an {@code op} value, which is computed from other values of the same row. */
final class Operations {
    private static final Map<String, ToIntFunction<LocalDateTime>> CALENDAR = Map.of(
            "year",
            LocalDateTime::getYear,
            "month",
            LocalDateTime::getMonthValue,
            "day",
            LocalDateTime::getDayOfMonth,
            "hour",
            LocalDateTime::getHour,
            "weekday",
            time -> time.getDayOfWeek().getValue() - 1);

    private Operations() {}

    static Value read(TemporalValue written, SpecNode field, List<Value> args) {
        String op = Reading.choice(
                written.op(),
                field.field("op"),
                "add",
                "subtract",
                "multiply",
                "divide",
                "abs",
                "sign",
                "log1p",
                "year",
                "month",
                "day",
                "hour",
                "weekday",
                "map");
        boolean takesMore = op.equals("add") || op.equals("multiply");
        int count = takesMore || op.equals("subtract") || op.equals("divide") ? 2 : 1;
        ToIntFunction<LocalDateTime> part = CALENDAR.get(op);
        Predicate<DataType> fits =
                op.equals("map") ? KeyCodec::isOrderable : part != null ? Ticks::isTime : Scalars::isNumber;
        List<DataType> types = args.stream().map(Value::type).toList();
        if (args.size() < count
                || (args.size() > count && !takesMore)
                || !types.stream().allMatch(fits)) {
            throw Fault.BAD_TYPE.at(
                    field.field("args"),
                    "are of the types %s. Give %s %d%s %s."
                            .formatted(
                                    types.stream().map(Types::describe).toList(),
                                    op,
                                    count,
                                    takesMore ? " or more" : "",
                                    op.equals("map")
                                            ? "number, text or time"
                                            : part != null ? "time" : count == 1 ? "number" : "numbers"));
        }
        Value first = args.get(0);
        if (part != null) {
            Value time = first.asTime();
            return time.then(DataTypes.BIGINT(), value -> (long)
                    part.applyAsInt(LocalDateTime.ofInstant(Ticks.instantOf(value, time.type()), ZoneOffset.UTC)));
        }
        int scale = op.equals("multiply")
                ? types.stream().mapToInt(Scalars::scale).sum()
                : types.stream().mapToInt(Scalars::scale).max().orElse(0);
        if (scale > Scalars.DECIMAL_DIGITS) {
            throw Fault.BAD_TYPE.at(
                    field.field("args"),
                    "multiply to %d decimal places, and a decimal has up to 38. Cast one to DOUBLE.".formatted(scale));
        }
        DataType type = widest(types, scale);
        EpochUnit finest = Collections.max(args.stream().map(Value::unit).toList());
        return switch (op) {
            case "add" ->
                folded(args, type, Math::addExact, Double::sum, BigDecimal::add).counting(finest);
            case "subtract" ->
                folded(args, type, Math::subtractExact, (a, b) -> a - b, BigDecimal::subtract)
                        .counting(finest);
            case "multiply" -> folded(args, type, Math::multiplyExact, (a, b) -> a * b, BigDecimal::multiply);
            case "abs" ->
                folded(
                        List.of(first, first),
                        type,
                        (a, b) -> Math.absExact(a),
                        (a, b) -> Math.abs(a),
                        (a, b) -> a.abs());
            case "sign" ->
                Types.isFloating(type)
                        ? first.then(type, value -> Math.signum(Scalars.real(value)))
                        : first.then(DataTypes.BIGINT(), value ->
                                (long) Scalars.exact(value).signum());
            case "log1p" ->
                first.then(
                        DataTypes.DOUBLE(),
                        value -> Scalars.real(value) <= -1 ? null : (Object) StrictMath.log1p(Scalars.real(value)));
            case "divide" ->
                folded(
                        List.of(
                                first,
                                args.get(1).then(DataTypes.DOUBLE(), value -> Scalars.real(value) == 0 ? null : value)),
                        DataTypes.DOUBLE(),
                        (a, b) -> a / b,
                        (a, b) -> a / b,
                        (a, b) -> a);
            default -> mapped(written, field, first);
        };
    }

    /** The type of a sum or a product of values of these types. */
    static DataType widest(List<DataType> types, int scale) {
        return types.stream().anyMatch(Types::isFloating)
                ? DataTypes.DOUBLE()
                : types.stream().anyMatch(DecimalType.class::isInstance)
                        ? DataTypes.DECIMAL(Scalars.DECIMAL_DIGITS, scale)
                        : DataTypes.BIGINT();
    }

    private static Value folded(
            List<Value> args,
            DataType type,
            LongBinaryOperator whole,
            DoubleBinaryOperator real,
            BinaryOperator<BigDecimal> exact) {
        BinaryOperator<Object> step = switch (type.getTypeRoot()) {
            case BIGINT -> (a, b) -> whole.applyAsLong(Scalars.integer(a), Scalars.integer(b));
            case DOUBLE ->
                (a, b) -> Scalars.finite(
                        real.applyAsDouble(Scalars.real(a), Scalars.real(b)), Scalars.real(a), Scalars.real(b));
            default -> (a, b) -> Scalars.decimal(exact.apply(Scalars.exact(a), Scalars.exact(b)), type);
        };
        return new Value(type, scope -> {
            Object result = args.get(0).formula().of(scope);
            for (int i = 1; i < args.size() && result != null; i++) {
                Object next = args.get(i).formula().of(scope);
                result = next == null ? null : step.apply(result, next);
            }
            return result;
        });
    }

    private static Value mapped(TemporalValue written, SpecNode field, Value input) {
        String unknown = Reading.choice(written.unknown(), field.field("unknown"), "error", "null", "fallback");
        List<TemporalValue.MapCase> cases = SpecRecords.orEmpty(written.cases());
        DataType type = Scalars.typeOf(
                Stream.concat(cases.stream().map(TemporalValue.MapCase::to), Stream.ofNullable(written.fallback()))
                        .toList());
        if (type == null || cases.isEmpty()) {
            throw Fault.BAD_TYPE.at(
                    field.field("cases"),
                    "must be a list such as [{\"in\": [\"a\"], \"to\": 1}], whose results and fallback are of one type.");
        }
        if (unknown.equals("fallback") == (written.fallback() == null)) {
            throw Fault.BAD_TYPE.at(field.field("fallback"), "goes with unknown \"fallback\". Give both, or neither.");
        }
        Map<Object, Optional<Object>> results = new HashMap<>();
        field.field("cases").forEach(cases, (each, place) -> {
            Optional<Object> result = Optional.ofNullable(Scalars.constant(each.to(), place.field("to"), type));
            place.field("in").forEach(each.in(), (json, item) -> {
                Object value = Scalars.constant(json, item, input.type());
                if (value != null) {
                    results.putIfAbsent(Scalars.identity(value), result);
                }
            });
        });
        Optional<Object> fallback =
                Optional.ofNullable(Scalars.constant(written.fallback(), field.field("fallback"), type));
        return input.then(type, value -> {
            if (unknown.equals("error") && !results.containsKey(Scalars.identity(value))) {
                throw Fault.UNMAPPED_VALUE.inData(
                        field.pointer(),
                        "%s has no case for %s. Add one, or set unknown to \"null\" or \"fallback\"."
                                .formatted(field.path(), Wording.brief(Scalars.json(value, input.type()))));
            }
            return results.getOrDefault(Scalars.identity(value), fallback).orElse(null);
        });
    }
}
