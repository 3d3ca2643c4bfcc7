package io.windrow.engine.filter;

import io.windrow.engine.value.Types;
import io.windrow.engine.value.ValueReader;
import io.windrow.engine.value.Wording;
import java.math.BigDecimal;
import java.util.Locale;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Reads a SQL literal as a value of the column that it is compared with. */
final class Literals {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private Literals() {}

    static Operand.Constant constant(Expression literal, Operand.Name column) {
        JsonNode json = toJson(literal);
        String sql = json.isString()
                ? FilterParser.quote(json.asString())
                : json.toString().toUpperCase(Locale.ROOT);
        DataType type = column.type();
        boolean numeric = type.is(DataTypeFamily.NUMERIC);
        try {
            if (numeric && json.isString()) {
                throw new IllegalArgumentException("a number, without quotes");
            }
            return Operand.Constant.of(sql, ValueReader.fromJson(json, type));
        } catch (IllegalArgumentException expected) {
            if (numeric && json.isNumber()) {
                // 'count > 0.5' is valid, although the column cannot hold 0.5.
                return new Operand.Constant(sql, json.decimalValue(), null);
            }
            throw new IllegalArgumentException("Column %s is %s, but is compared with %s. Give %s."
                    .formatted(column, Types.describe(type), Wording.brief(sql), expected.getMessage()));
        }
    }

    static String text(Expression literal) {
        if (literal instanceof StringValue text && text.getPrefix() == null) {
            return text.getValue().replace("''", "'");
        }
        throw FilterParser.unsupported(literal);
    }

    private static JsonNode toJson(Expression literal) {
        if (literal instanceof NullValue) {
            return JSON.nullNode();
        }
        if (literal instanceof BooleanValue truth) {
            return JSON.booleanNode(truth.getValue());
        }
        if (literal instanceof LongValue || literal instanceof DoubleValue) {
            String digits = literal.toString();
            if (digits.length() > ValueReader.MAX_NUMBER_DIGITS) {
                throw new IllegalArgumentException("The number %s has %d characters. Write it in up to %d."
                        .formatted(Wording.brief(digits), digits.length(), ValueReader.MAX_NUMBER_DIGITS));
            }
            return JSON.numberNode(new BigDecimal(digits));
        }
        if (literal instanceof SignedExpression signed && signed.getSign() != '~') {
            JsonNode number = toJson(signed.getExpression());
            if (number.isNumber()) {
                return signed.getSign() == '-'
                        ? JSON.numberNode(number.decimalValue().negate())
                        : number;
            }
        }
        if (literal instanceof DateTimeLiteralExpression time) {
            return JSON.stringNode(time.getValue().replace("'", ""));
        }
        if (literal instanceof CastExpression cast && (cast.isDate() || cast.isTime() || cast.isTimeStamp())) {
            return JSON.stringNode(text(cast.getLeftExpression()));
        }
        return JSON.stringNode(text(literal));
    }
}
